// The concepts just above and just below one in the lattice, with their indices and intents.
// @param concept Concept example="concept:18da0a867487" The concept's id, as `verb_concepts` gives it.
MATCH (c:Concept {id: $concept})-[:SUBCONCEPT_OF]-(n:Concept)
OPTIONAL MATCH (n)-[:HAS_INTENT]->(a:Frame|Feature)
RETURN CASE WHEN n.support > c.support THEN 'above' ELSE 'below' END AS side, n.id AS concept,
       n.support AS support, n.stability AS stability, n.separation AS separation,
       n.probability AS probability, n.selected AS selected,
       collect(coalesce(a.pattern, a.name)) AS intent
ORDER BY side, support DESC, concept
