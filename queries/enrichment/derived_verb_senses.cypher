// Verb synsets that a verb reaches through its nominalizations (Gábor et al. 2012).
// The path is verb → nominalization → the noun's synsets in WOLF → derivation → verb synset.
// `empty` says that WOLF has no word there. These are candidates: the build scores them.
// @param verb string among=Verb default="" example="démolir" One verb, or "" for all.
// @report
MATCH (v:Verb)-[n:NOMINALIZED_AS]->(noun:Noun)-[sense:HAS_SENSE]->(via:Synset)-[:DERIVATION]->(s:Synset)
WHERE sense.origin = 'source' AND s.pos = 'v' AND ($verb = '' OR v.lemma = $verb)
RETURN DISTINCT v.lemma AS verb, n.pronominal AS pronominal, noun.lemma AS noun, via.id AS via, s.id AS synset,
    NOT EXISTS { MATCH (:Verb)-[known:HAS_SENSE]->(s) WHERE known.origin = 'source' } AS empty
ORDER BY verb, pronominal, noun, via, synset
