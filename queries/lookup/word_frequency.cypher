// How often a word occurs, per million words, in each part of speech.
// @param word Word example="voiture" The word.
MATCH (w:Verb|Noun|Adjective|Adverb)
WHERE w.id IN $word AND NOT w.doubted
RETURN w.id AS word, w.frequency AS frequency
ORDER BY frequency DESC, word
