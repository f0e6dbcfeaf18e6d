// The genders of a noun: m, f or both.
// @param noun Noun example="voiture" The noun.
MATCH (n:Noun {id: $noun})
UNWIND n.genders AS gender
RETURN gender
ORDER BY gender DESC
