// The extent of a concept.
// @param concept Concept example="concept:18da0a867487" The concept's id, as `verb_concepts` gives it.
MATCH (:Concept {id: $concept})<-[:IN_EXTENT]-(v:Verb)
RETURN v.lemma AS verb
ORDER BY v.key, verb
