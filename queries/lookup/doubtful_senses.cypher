// WOLF's senses that are probably wrong, worst first, with the reasons.
// Those that are `doubted` are out of look-ups and default exports until you accept them.
// @param below float default=0.5 List the senses that score less than this.
// @param pos string among=parts_of_speech default="" example="n" One of n, v, a and r, or "" for all.
// @param lemma string among=Word default="" One word, or "" for all.
// @param limit int default=100 The most rows to give.
// @report
MATCH (w:Verb|Noun|Adjective|Adverb)-[sense:HAS_SENSE|DOUBTED_SENSE]->(s:Synset)
WHERE sense.origin = 'source' AND NOT sense.validated AND sense.score < $below
    AND ($pos = '' OR s.pos = $pos) AND ($lemma = '' OR w.lemma = $lemma)
RETURN w.lemma AS word, sense.pronominal AS pronominal, s.id AS synset, s.english AS english,
    sense.score AS score, sense.evidence AS evidence, sense.rank IS NULL AS doubted
ORDER BY score, w.key, word, pronominal, synset
LIMIT $limit
