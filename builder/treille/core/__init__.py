"""What every layer shares: ids, spelling, scored links, stages, files and matrices."""
