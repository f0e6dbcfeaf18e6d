// The verbs most like a verb in syntax, by the Jaccard index of their sets of frames.
// @param verb Verb example="donner" The verb.
// @param limit int default=20 The most verbs to give.
MATCH (v:Verb {id: $verb})-[:HAS_FRAME]->(:Frame)
WITH v, count(*) AS own
MATCH (v)-[:HAS_FRAME]->(:Frame)<-[:HAS_FRAME]-(other:Verb)
WHERE other.id <> v.id
WITH other, own, count(*) AS shared
MATCH (other)-[:HAS_FRAME]->(:Frame)
WITH other.key AS key, other.lemma AS verb, own, shared, count(*) AS frames
RETURN verb, round(1.0 * shared / (own + frames - shared), 4) AS similarity, shared, frames
ORDER BY similarity DESC, key, verb
LIMIT $limit
