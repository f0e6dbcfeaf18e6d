"""The query library: one documented Cypher file a query."""
