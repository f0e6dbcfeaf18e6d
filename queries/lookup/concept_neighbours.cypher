// The concepts just above and just below one in the lattice, with their indices and frames.
// @param concept Concept example="TODO" The concept's id, as `verb_concepts` gives it.
MATCH (c:Concept {id: $concept})-[:SUBCONCEPT_OF]-(n:Concept)
OPTIONAL MATCH (n)-[:HAS_INTENT]->(f:Frame)
RETURN CASE WHEN n.support > c.support THEN 'above' ELSE 'below' END AS side, n.id AS concept,
       n.support AS support, n.stability AS stability, n.separation AS separation,
       n.probability AS probability, n.selected AS selected, collect(f.pattern) AS frames
ORDER BY side, support DESC, concept
