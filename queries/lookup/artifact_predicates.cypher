// The predicates appropriate to an artifact class, most typical first.
// @param artifact_class ArtifactClass example="container" The class's name.
MATCH (:ArtifactClass {id: $artifact_class})<-[fit:APPROPRIATE_TO]-(p:Verb|Noun|Adjective)
RETURN p.lemma AS predicate, fit.pronominal AS pronominal, fit.slot AS slot, fit.weight AS weight,
       p.id AS id
ORDER BY weight DESC, id, slot, pronominal
