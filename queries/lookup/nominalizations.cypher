// The nouns that name a verb's event, with the mapping of its arguments.
// @param verb Verb example="construire" The verb.
MATCH (:Verb {id: $verb})-[link:NOMINALIZED_AS]->(n:Noun)
RETURN n.lemma AS noun, link.morphological AS morphological, link.mapping AS mapping,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.method AS method, link.sources AS sources, link.evidence AS evidence,
       link.suffix AS suffix
ORDER BY score DESC, n.key, noun, pronominal
