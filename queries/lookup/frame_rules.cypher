// The association rules from a frame: verbs that have it tend to have these.
// @param frame Frame example="SUJ:NP,OBJ:NP,AOBJ:PP" The frame's pattern.
MATCH (:Frame {id: $frame})-[rule:IMPLIES]->(f:Frame)
RETURN f.pattern AS implies, rule.confidence AS confidence, rule.support AS support,
       rule.examples AS examples
ORDER BY confidence DESC, implies
