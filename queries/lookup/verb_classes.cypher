// The VerbNet classes of a verb.
// @param verb Verb example="donner" The verb.
MATCH (:Verb {id: $verb})-[link:MEMBER_OF]->(k:VerbnetClass)
RETURN k.name AS class, link.subclass AS subclass, k.roles AS roles,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.entries AS entries,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY score DESC, class, pronominal
