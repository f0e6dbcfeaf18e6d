// The artifact classes whose nouns a predicate typically takes.
// @param word Word example="remplir" The predicate.
MATCH (w:Verb|Noun|Adjective|Adverb)-[fit:APPROPRIATE_TO]->(a:ArtifactClass)
WHERE w.id IN $word
RETURN a.name AS artifact_class, fit.slot AS slot, fit.pronominal AS pronominal,
       fit.weight AS weight
ORDER BY weight DESC, artifact_class, slot, pronominal
