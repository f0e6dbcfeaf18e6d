// Noun synsets that a nominalization reaches through its verb: Gábor et al.'s path, reversed.
// The path is noun → its verb → the verb's synsets in WOLF → derivation → noun synset.
// `empty` says that WOLF has no word there. These are candidates: the build scores them.
// @param noun string among=Noun default="" example="arrosage" One noun, or "" for all.
// @report
MATCH (n:Noun)<-[link:NOMINALIZED_AS]-(v:Verb)-[sense:HAS_SENSE]->(via:Synset)-[:DERIVATION]->(s:Synset)
WHERE sense.origin = 'source' AND s.pos = 'n' AND ($noun = '' OR n.lemma = $noun)
RETURN DISTINCT v.lemma AS verb, link.pronominal AS pronominal, n.lemma AS noun, via.id AS via, s.id AS synset,
    NOT EXISTS { MATCH (:Noun)-[known:HAS_SENSE]->(s) WHERE known.origin = 'source' } AS empty
ORDER BY noun, verb, pronominal, via, synset
