// The constructions of each sense of a verb, or of those with a meaning.
// @param verb Verb example="voler" The verb.
// @param meaning string default="" example="steal" An English word of the sense's label, or "" for every sense.
MATCH (v:Verb {id: $verb})-[:HAS_VERB_SENSE]->(s:VerbSense)
WHERE (' ' + toLower(s.label)) CONTAINS (' ' + toLower($meaning))
MATCH (s)-[link:USED_IN]->(c:Construction)-[:USES_FRAME]->(f:Frame)
RETURN s.rank AS rank, s.label AS label, link.pronominal AS pronominal, f.pattern AS frame,
       c.linking AS linking, c.id AS construction,
       link.score AS score, link.origin AS origin, s.id AS sense,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY rank, score DESC, construction
