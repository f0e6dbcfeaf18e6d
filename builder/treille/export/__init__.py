"""Writing a build in the formats that other tools read."""
