// What VerbNet says of a class: its roles, its English members and the predicates of its first frame.
// @param vn_class VerbnetClass example="give-13.1" The top-level class.
MATCH (k:VerbnetClass {id: $vn_class})
RETURN k.roles AS roles, k.semantics AS semantics, k.english AS english
