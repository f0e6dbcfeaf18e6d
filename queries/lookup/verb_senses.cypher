// The senses of a verb, commonest first, each with its classes and lexicon entries.
// @param verb Verb example="voler" The verb.
MATCH (:Verb {id: $verb})-[:HAS_VERB_SENSE]->(s:VerbSense)
OPTIONAL MATCH (s)-[:IN_CLASS]->(k:VerbnetClass)
WITH s, collect(k.name) AS classes
OPTIONAL MATCH (s)-[:GROUPS_ENTRY]->(e:Entry)
RETURN s.rank AS rank, s.label AS label, s.pronominal AS pronominal, s.definition AS definition,
       classes, s.example AS example, s.id AS sense, collect(e.id) AS entries
ORDER BY rank, sense
