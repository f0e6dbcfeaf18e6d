// How many synsets have a French word, and how many senses there are, before and after enrichment.
// "Before" is WOLF, less what you have rejected; "after" is what Treille believes.
// WOLF's senses are told by their evidence, since confirming one changes its origin.
// Only a believed sense has a rank.
// @report
MATCH (s:Synset)
OPTIONAL MATCH (:Verb|Noun|Adjective|Adverb)-[sense:HAS_SENSE|DOUBTED_SENSE]->(s)
WITH s.id AS id, s.pos AS pos, count(sense.rank) AS senses,
    count(CASE WHEN sense.evidence CONTAINS '"in WOLF' THEN 1 END) AS stated
RETURN pos, count(id) AS synsets,
    count(CASE WHEN stated > 0 THEN 1 END) AS filled_before,
    count(CASE WHEN senses > 0 THEN 1 END) AS filled_after,
    sum(stated) AS senses_before, sum(senses) AS senses_after
ORDER BY pos
