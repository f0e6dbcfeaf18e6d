// The words that share a synset with a word, commonest sense first.
// The score is the product of the two senses' scores.
// @param word Word example="voiture" The word.
MATCH (w:Verb|Noun|Adjective|Adverb)-[own:HAS_SENSE]->(s:Synset)
WHERE w.id IN $word
MATCH (s)<-[link:HAS_SENSE]-(other:Verb|Noun|Adjective|Adverb)
WHERE other.id <> w.id
RETURN other.lemma AS synonym, link.pronominal AS pronominal, s.id AS synset,
       s.english AS english, max(own.score * link.score) AS score, min(own.rank) AS rank
ORDER BY rank, score DESC, synset, synonym, pronominal
