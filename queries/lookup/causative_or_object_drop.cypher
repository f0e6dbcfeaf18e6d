// What becomes of a transitive verb with no object: casser is causative, manger drops its object.
// Both have the frames SUJ:NP,OBJ:NP and SUJ:NP. Only the role of the lone subject tells them apart.
// @param verbs strings among=Verb default=["casser","manger"] The verbs' lemmas.
MATCH (v:Verb)-[:LICENSES]->(plain:Construction)-[a:ALTERNATES_WITH]->(derived:Construction),
      (v)-[:LICENSES]->(derived),
      (plain)-[:OF_CLASS]->(c:VerbnetClass),
      (plain)-[:USES_FRAME]->(:Frame {id: 'frame:SUJ:NP,OBJ:NP'}),
      (derived)-[:USES_FRAME]->(:Frame {id: 'frame:SUJ:NP'})
WHERE v.lemma IN $verbs AND a.kind IN ['causative', 'object drop']
RETURN v.lemma AS verb, c.name AS class, a.kind AS kind,
       plain.linking AS transitive, derived.linking AS intransitive
ORDER BY v.key, verb, class, kind, transitive, intransitive
