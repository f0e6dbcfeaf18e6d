// The uses that the lexicons list for a verb: a row for each entry and frame.
// @param verb Verb example="compter" The verb.
MATCH (:Verb {id: $verb})-[:HAS_ENTRY]->(e:Entry)
OPTIONAL MATCH (e)-[allows:ALLOWS_FRAME]->(f:Frame)
RETURN e.id AS entry, e.source AS source, e.pronominal AS pronominal, f.pattern AS frame,
       allows.prepositions AS prepositions, allows.restrictions AS restrictions,
       e.translations AS translations, e.example AS example
ORDER BY entry, frame
