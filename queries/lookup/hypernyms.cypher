// The synsets above each sense of a word, nearest first, with their French words.
// @param word Word example="voiture" The word.
MATCH (w:Verb|Noun|Adjective|Adverb)-[link:HAS_SENSE]->(s:Synset)
WHERE w.id IN $word
WITH s, min(link.rank) AS rank
MATCH path = (s)-[:HYPERNYM|INSTANCE_HYPERNYM*1..20]->(h:Synset)
WITH s, rank, h, min(length(path)) AS depth
OPTIONAL MATCH (h)<-[:HAS_SENSE]-(french:Verb|Noun)
RETURN s.id AS synset, depth, h.id AS hypernym, h.english AS english,
       collect(DISTINCT french.lemma) AS french, rank
ORDER BY rank, synset, depth, hypernym
