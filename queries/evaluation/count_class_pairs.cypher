// For each method and verb, the classes that it gives and how many of them the gold gives too.
// `treille evaluate verbs` runs it on held-out predictions, with each system's name as the method.
// @param gold string default="Verbenet" The method of the links that count as right.
// @report
MATCH (v:Verb)-[m:MEMBER_OF]->(c:VerbnetClass)
WITH v.lemma AS verb, c.name AS answer, collect(DISTINCT m.method) AS methods
WITH verb, methods, CASE WHEN $gold IN methods THEN 1 ELSE 0 END AS hit
UNWIND methods AS method
RETURN method, verb, count(*) AS found, sum(hit) AS correct
ORDER BY method, verb
