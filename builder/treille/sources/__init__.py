"""The catalogue of sources, their downloads, and one reader for each format."""
