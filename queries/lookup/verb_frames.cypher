// The frames of a verb, best attested first, with their sources and an example.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[has:HAS_FRAME]->(f:Frame)
RETURN f.pattern AS frame, has.sources AS sources, has.example AS example
ORDER BY size(sources) DESC, size(frame), frame
