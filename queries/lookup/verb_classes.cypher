// The VerbNet classes of a verb, that of its main sense first.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[link:MEMBER_OF]->(k:VerbnetClass)
RETURN k.name AS class, link.subclass AS subclass, k.roles AS roles,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.dominance AS dominance, link.entries AS entries,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY dominance DESC, score DESC, class, pronominal
