// The artifact classes of a noun.
// @param noun Noun example="camion" The noun.
MATCH (:Noun {id: $noun})-[link:IN_ARTIFACT_CLASS]->(a:ArtifactClass)
RETURN a.name AS artifact_class, link.score AS score, link.origin AS origin,
       link.method AS method, link.sources AS sources, link.evidence AS evidence
ORDER BY score DESC, artifact_class
