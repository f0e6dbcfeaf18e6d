"""The signals that a verb is in a class. Each is an array of verbs by classes.

`translations` are the votes of translations, and the paper's SVM. `wordnet` and `languages` set
likely synsets against VerbNet's sense keys. `morphology` reads English cognates (*carboniser*) and
the base of a prefixed verb (*revendre*). `frames` and `tables` compare syntax with the class's,
and `lattice` is being in a concept that overlaps the class.
"""
