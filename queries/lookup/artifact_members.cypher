// The nouns of an artifact class, surest first.
// @param artifact_class ArtifactClass example="container" The class's name.
MATCH (:ArtifactClass {id: $artifact_class})<-[link:IN_ARTIFACT_CLASS]-(n:Noun)
RETURN n.lemma AS noun, link.score AS score, link.origin AS origin, link.evidence AS evidence
ORDER BY score DESC, n.key, noun
