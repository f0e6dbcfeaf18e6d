// The verbs whose event a noun names.
// @param noun Noun example="construction" The noun.
MATCH (:Noun {id: $noun})<-[link:NOMINALIZED_AS]-(v:Verb)
RETURN v.lemma AS verb, link.morphological AS morphological, link.mapping AS mapping,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.method AS method, link.sources AS sources, link.evidence AS evidence,
       link.suffix AS suffix
ORDER BY score DESC, v.key, verb, pronominal
