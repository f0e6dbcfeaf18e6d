// The verbs that have an alternation, the surest first.
// The kinds: causative, pronominal causative, object drop, complement drop, locative, locative subject,
// dative, symmetric, reflexive, instrument subject, oblique subject, preposition drop, impersonal,
// clause, infinitive.
// @param kind string among=alternations example="locative" The kind of alternation.
// @param limit int default=50 The most rows to give.
MATCH (plain:Construction)-[a:ALTERNATES_WITH]->(derived:Construction)
WHERE a.kind = $kind
MATCH (v:Verb)-[one:LICENSES]->(plain), (v)-[other:LICENSES]->(derived),
      (plain)-[:OF_CLASS]->(c:VerbnetClass)
WITH DISTINCT v.key AS key, v.lemma AS verb, c.name AS class, plain.linking AS linking,
       derived.linking AS derived_linking,
       CASE WHEN one.score < other.score THEN one.score ELSE other.score END AS score
RETURN verb, class, linking, derived_linking, score
ORDER BY score DESC, key, verb, class, linking, derived_linking
LIMIT $limit
