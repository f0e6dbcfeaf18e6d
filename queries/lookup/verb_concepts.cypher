// The selected concepts that hold a verb, narrowest first.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[:IN_EXTENT]->(c:Concept)
WHERE c.selected
OPTIONAL MATCH (c)-[:HAS_INTENT]->(a:Frame|Feature)
RETURN c.id AS concept, c.support AS support, c.stability AS stability,
       c.separation AS separation,
       collect(coalesce(a.pattern, a.name)) AS intent
ORDER BY support, concept
