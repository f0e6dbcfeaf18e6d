// The verb–frame–grid links of a verb as the FCA paper makes them, through aligned concepts.
// The verb gets every frame of each aligned concept that holds it, with that concept's grid.
// @param verb Verb example="donner" The verb.
MATCH (v:Verb {id: $verb})-[:IN_EXTENT]->(c:Concept)-[aligned:ALIGNED_WITH]->(g:Grid)
MATCH (c)-[:HAS_INTENT]->(a:Frame)
RETURN v.lemma AS verb, a.pattern AS frame, g.name AS grid, c.id AS concept, aligned.f AS f
ORDER BY f DESC, grid, concept, frame
