// The alternations of a verb: each pair of its constructions that one step leads between.
// @param verb Verb example="charger" The verb.
MATCH (v:Verb {id: $verb})-[:LICENSES]->(plain:Construction)-[a:ALTERNATES_WITH]->(derived:Construction),
      (v)-[:LICENSES]->(derived),
      (plain)-[:OF_CLASS]->(c:VerbnetClass),
      (plain)-[:USES_FRAME]->(before:Frame),
      (derived)-[:USES_FRAME]->(after:Frame)
RETURN c.name AS class, a.kind AS kind, before.pattern AS frame, plain.linking AS linking,
       after.pattern AS derived_frame, derived.linking AS derived_linking
ORDER BY class, kind, frame, linking, derived_frame, derived_linking
