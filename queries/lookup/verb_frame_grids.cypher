// The verb–frame–grid links of a verb: each construction that it licenses, with its roles.
// @param verb Verb example="donner" The verb.
MATCH (v:Verb {id: $verb})-[link:LICENSES]->(c:Construction)
MATCH (c)-[:USES_FRAME]->(f:Frame), (c)-[:OF_CLASS]->(k:VerbnetClass), (c)-[:EXPRESSES]->(g:Grid)
RETURN v.lemma AS verb, f.pattern AS frame, g.name AS grid, k.name AS class, c.linking AS linking,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       c.id AS construction, link.entries AS entries,
       link.method AS method, link.sources AS sources, link.evidence AS evidence,
       c.semantics AS semantics
ORDER BY score DESC, class, construction, pronominal
