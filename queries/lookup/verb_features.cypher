// The syntactic and semantic features of a verb.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[has:HAS_FEATURE]->(f:Feature)
RETURN f.name AS feature, f.kind AS kind, has.sources AS sources, has.example AS example
ORDER BY kind, feature
