// The French verbs of a VerbNet class, surest first.
// @param vn_class VerbnetClass example="give-13.1" The top-level class.
MATCH (:VerbnetClass {id: $vn_class})<-[link:MEMBER_OF]-(v:Verb)
RETURN v.lemma AS verb, link.subclass AS subclass,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin,
       link.evidence AS evidence
ORDER BY score DESC, v.key, verb, pronominal
