// The synsets of a word, commonest first, with French definitions.
// @param word Word example="voiture" The word.
MATCH (w:Verb|Noun|Adjective|Adverb)-[link:HAS_SENSE]->(s:Synset)
WHERE w.id IN $word
RETURN w.lemma AS word, s.id AS synset, s.english AS english,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.validated AS validated, s.gloss AS gloss,
       link.method AS method, link.sources AS sources, link.evidence AS evidence,
       link.rank AS rank, link.definition AS definition, link.example AS example
ORDER BY rank, score DESC, synset, word, pronominal
