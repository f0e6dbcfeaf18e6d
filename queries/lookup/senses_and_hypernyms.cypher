// The senses of many words at once, each with its direct hypernyms. `Graph.senses` runs it.
// @param ids strings example=["noun:voiture", "verb:donner"] The words' ids.
UNWIND $ids AS wanted
MATCH (w:Verb|Noun|Adjective|Adverb {id: wanted})-[link:HAS_SENSE]->(s:Synset)
OPTIONAL MATCH (s)-[:HYPERNYM]->(h:Synset)
RETURN w.id AS word, s.id AS synset, link.pronominal AS pronominal, link.score AS score,
       collect(h.id) AS hypernyms, link.rank AS rank
ORDER BY word, rank, score DESC, synset, pronominal
