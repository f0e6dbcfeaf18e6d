// The verb senses whose event a noun names.
// @param noun Noun example="construction" The noun.
MATCH (:Noun {id: $noun})<-[link:HAS_EVENT_NOUN]-(s:VerbSense)<-[:HAS_VERB_SENSE]-(v:Verb)
RETURN s.lemma AS verb, link.pronominal AS pronominal, s.rank AS rank, s.label AS label,
       s.definition AS definition, link.score AS score, link.origin AS origin, s.id AS sense
ORDER BY v.key, verb, rank
