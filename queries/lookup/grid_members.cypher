// The verbs of the classes that have a grid, surest first.
// @param grid Grid example="AgExp-End-Theme" The grid's name.
MATCH (:Grid {id: $grid})<-[:HAS_GRID]-(k:VerbnetClass)<-[link:MEMBER_OF]-(v:Verb)
RETURN v.lemma AS verb, k.name AS class,
       link.pronominal AS pronominal, link.score AS score, link.origin AS origin
ORDER BY score DESC, v.key, verb, class, pronominal
