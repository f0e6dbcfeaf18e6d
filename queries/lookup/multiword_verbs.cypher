// The multiword verbs that start with a verb, each with its senses.
// @param verb Verb example="mettre" The first word.
MATCH (v:Verb)-[:HAS_VERB_SENSE]->(s:VerbSense)
WHERE v.id STARTS WITH ($verb + ' ')
RETURN v.lemma AS verb, s.pronominal AS pronominal, s.rank AS rank, s.label AS label,
       s.definition AS definition, s.id AS sense
ORDER BY v.key, verb, rank
