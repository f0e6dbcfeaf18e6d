// For each method and verb, the grids that it gives and how many of them the gold gives too.
// Two classes with one grid count once, as in Falk and Gardent's definition 4.
// @param gold string default="Verbenet" The method of the links that count as right.
// @report
MATCH (v:Verb)-[m:MEMBER_OF]->(:VerbnetClass)-[:HAS_GRID]->(g:Grid)
WITH v.lemma AS verb, g.name AS answer, collect(DISTINCT m.method) AS methods
WITH verb, methods, CASE WHEN $gold IN methods THEN 1 ELSE 0 END AS hit
UNWIND methods AS method
RETURN method, verb, count(*) AS found, sum(hit) AS correct
ORDER BY method, verb
