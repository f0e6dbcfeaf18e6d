// The extent of a concept.
// @param concept Concept example="TODO" The concept's id, as `verb_concepts` gives it.
MATCH (:Concept {id: $concept})<-[:IN_EXTENT]-(v:Verb)
RETURN v.lemma AS verb
ORDER BY verb
