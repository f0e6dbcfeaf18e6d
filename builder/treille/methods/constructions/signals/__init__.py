"""The signals that an argument plays a role, and that an entry has the sense of a class."""
