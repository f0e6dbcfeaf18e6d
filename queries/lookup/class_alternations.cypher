// The alternations of a class, with the number of its verbs that have each and some of them.
// @param vn_class VerbnetClass example="mix-22.1" The class.
MATCH (:VerbnetClass {id: $vn_class})<-[:OF_CLASS]-(plain:Construction)-[a:ALTERNATES_WITH]->(derived:Construction),
      (plain)-[:USES_FRAME]->(before:Frame),
      (derived)-[:USES_FRAME]->(after:Frame)
RETURN a.kind AS kind, a.support AS verbs, before.pattern AS frame, plain.linking AS linking,
       after.pattern AS derived_frame, derived.linking AS derived_linking, a.examples AS examples
ORDER BY verbs DESC, kind, frame, linking, derived_frame, derived_linking
