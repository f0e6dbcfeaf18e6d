// The verbs that take a frame.
// @param frame Frame example="SUJ:NP,OBJ:NP,AOBJ:PP" The frame's pattern.
MATCH (:Frame {id: $frame})<-[has:HAS_FRAME]-(v:Verb)
RETURN v.lemma AS verb, has.sources AS sources, has.example AS example
ORDER BY v.key, verb
