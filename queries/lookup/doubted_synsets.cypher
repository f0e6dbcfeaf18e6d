// The synsets that WOLF gives a word and Treille doubts, with the reasons.
// @param word Word example="Dracula" The word.
MATCH (w:Verb|Noun|Adjective|Adverb)-[link:DOUBTED_SENSE]->(s:Synset)
WHERE w.id IN $word
RETURN w.lemma AS word, s.id AS synset, s.english AS english,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.validated AS validated, s.gloss AS gloss,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY score DESC, synset, word, pronominal
