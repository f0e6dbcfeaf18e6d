// The French words of a synset, surest first.
// @param synset Synset example="02958343-n" The synset's WordNet 3.0 id.
MATCH (:Synset {id: $synset})<-[link:HAS_SENSE]-(w:Verb|Noun|Adjective|Adverb)
RETURN w.lemma AS word, link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.evidence AS evidence, link.rank AS rank, link.definition AS definition
ORDER BY score DESC, w.key, word, pronominal
