// The verbs that govern a preposition, with the frames in which they do.
// @param preposition string among=prepositions example="sur" The preposition.
MATCH (v:Verb)-[:HAS_ENTRY]->(:Entry)-[allows:ALLOWS_FRAME]->(f:Frame)
WHERE $preposition IN allows.prepositions
WITH v.key AS key, v.lemma AS verb, f.pattern AS frame, count(*) AS entries
RETURN verb, frame, entries
ORDER BY key, verb, frame
