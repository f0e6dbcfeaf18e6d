"""The graph definition, the RDF vocabulary and the SHACL shapes."""
