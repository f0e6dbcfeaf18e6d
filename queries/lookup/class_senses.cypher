// The verb senses of a VerbNet class, surest first.
// @param vn_class VerbnetClass example="give-13.1" The top-level class.
MATCH (:VerbnetClass {id: $vn_class})<-[link:IN_CLASS]-(s:VerbSense)<-[:HAS_VERB_SENSE]-(v:Verb)
RETURN s.lemma AS verb, s.pronominal AS pronominal, s.rank AS rank, s.label AS label,
       s.definition AS definition, link.score AS score, link.origin AS origin, s.id AS sense
ORDER BY score DESC, v.key, verb, rank
