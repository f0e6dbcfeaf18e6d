// The synsets of each sense of a verb, or of those with a meaning: voler as 'steal'.
// @param verb Verb example="voler" The verb.
// @param meaning string default="" example="steal" An English word of the sense's label, or "" for every sense.
MATCH (v:Verb {id: $verb})-[:HAS_VERB_SENSE]->(s:VerbSense)
WHERE (' ' + toLower(s.label)) CONTAINS (' ' + toLower($meaning))
MATCH (s)-[link:IN_SYNSET]->(y:Synset)<-[own:HAS_SENSE]-(v)
WHERE own.pronominal = link.pronominal
RETURN s.rank AS rank, s.label AS label, link.pronominal AS pronominal, y.id AS synset,
       y.english AS english, own.rank AS synset_rank,
       link.score AS score, link.origin AS origin, s.id AS sense,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY rank, synset_rank
