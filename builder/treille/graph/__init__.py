"""The graph: its schema, its two stores and the query library."""
