"""The signals that a verb is in a class. Each is an array of verbs by classes."""
