// The constructions of a VerbNet class, with the number of verbs that license each, and its predicates.
// @param vn_class VerbnetClass example="give-13.1" The top-level class.
MATCH (:VerbnetClass {id: $vn_class})<-[:OF_CLASS]-(c:Construction)-[:USES_FRAME]->(f:Frame)
OPTIONAL MATCH (c)<-[:LICENSES]-(v:Verb)
RETURN f.pattern AS frame, c.linking AS linking, count(DISTINCT v.id) AS verbs,
       c.semantics AS semantics
ORDER BY verbs DESC, frame, linking
