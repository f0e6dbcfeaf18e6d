// The selected concepts that hold a verb, narrowest first.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[:IN_EXTENT]->(c:Concept)
WHERE c.selected
OPTIONAL MATCH (c)-[:HAS_INTENT]->(f:Frame)
RETURN c.id AS concept, c.support AS support, c.stability AS stability,
       c.separation AS separation, collect(f.pattern) AS frames
ORDER BY support, concept
