// The verbs that govern a preposition, with the frames in which they do.
// @param preposition string example="sur" The preposition.
MATCH (v:Verb)-[:HAS_ENTRY]->(:Entry)-[allows:ALLOWS_FRAME]->(f:Frame)
WHERE $preposition IN allows.prepositions
RETURN v.lemma AS verb, f.pattern AS frame, count(*) AS entries
ORDER BY verb, frame
