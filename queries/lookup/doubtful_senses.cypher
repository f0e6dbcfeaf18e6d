// WOLF's senses that are probably wrong, worst first, with the reasons.
// They stay in the graph until you reject them, or filter an export by score.
// @param below float default=0.5 List the senses that score less than this.
// @param pos string default="" example="n" One of n, v, a and r, or "" for all.
// @param lemma string default="" One word, or "" for all.
// @param limit int default=100 The most rows to give.
// @report
MATCH (w:Verb|Noun|Adjective|Adverb)-[sense:HAS_SENSE]->(s:Synset)
WHERE sense.origin = 'source' AND NOT sense.validated AND sense.score < $below
    AND ($pos = '' OR s.pos = $pos) AND ($lemma = '' OR w.lemma = $lemma)
RETURN w.lemma AS word, sense.pronominal AS pronominal, s.id AS synset, s.english AS english,
    sense.score AS score, sense.evidence AS evidence
ORDER BY score, word, pronominal, synset
LIMIT $limit
