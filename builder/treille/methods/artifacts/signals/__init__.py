"""What speaks for a noun being in a class. No signal knows which class it is."""
