// The VerbNet classes of each sense of a verb, or of those with a meaning.
// @param verb Verb example="voler" The verb.
// @param meaning string default="" example="steal" An English word of the sense's label, or "" for every sense.
MATCH (v:Verb {id: $verb})-[:HAS_VERB_SENSE]->(s:VerbSense)
WHERE (' ' + toLower(s.label)) CONTAINS (' ' + toLower($meaning))
MATCH (s)-[link:IN_CLASS]->(k:VerbnetClass)
RETURN s.rank AS rank, s.label AS label, link.pronominal AS pronominal, k.name AS class, k.roles AS roles,
       link.score AS score, link.origin AS origin, s.id AS sense,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY rank, score DESC, class
