// What labels and relations are called, and the address of each node.

// By the prefix of their ids, which is also the first part of their address.
export const KINDS = {
  verb: { label: "Verb", name: "verb", word: true },
  noun: { label: "Noun", name: "noun", word: true },
  adjective: { label: "Adjective", name: "adjective", word: true },
  adverb: { label: "Adverb", name: "adverb", word: true },
  sense: { label: "VerbSense", name: "verb sense" },
  class: { label: "VerbnetClass", name: "VerbNet class" },
  grid: { label: "Grid", name: "role grid" },
  frame: { label: "Frame", name: "frame" },
  feature: { label: "Feature", name: "feature" },
  artifact: { label: "ArtifactClass", name: "artifact class" },
  construction: { label: "Construction", name: "construction" },
  entry: { label: "Entry", name: "lexicon entry" },
  concept: { label: "Concept", name: "formal concept" },
  synset: { label: "Synset", name: "synset" },
};

export function splitId(id) {
  const [prefix, ...rest] = id.split(":");
  return rest.length && Object.hasOwn(KINDS, prefix) ? [prefix, rest.join(":")] : ["synset", id];
}

export const kindOf = (id) => KINDS[splitId(id)[0]];

/** The name of a construction's class. */
export const classOf = (construction) => construction.id.split(":")[1];

export function addressOf(id) {
  const [prefix, key] = splitId(id);
  return `/${prefix}/${encodeURIComponent(key).replace(/%3A|%2C/g, decodeURIComponent)}`;
}

export const LINK_TYPES = {
  MEMBER_OF: { title: "Verb classes", from: ["verb"], to: "class", says: "belongs to the class" },
  LICENSES: { title: "Constructions", from: ["verb"], to: "construction", says: "occurs in" },
  NOMINALIZED_AS: {
    title: "Nominalizations",
    from: ["verb"],
    to: "noun",
    says: "has the event noun",
  },
  HAS_SENSE: {
    title: "Senses",
    from: ["verb", "noun", "adjective", "adverb"],
    to: "synset",
    says: "means",
  },
  IN_ARTIFACT_CLASS: {
    title: "Artifact classes",
    from: ["noun"],
    to: "artifact",
    says: "is a kind of",
  },
};

// The title of a type's edges going out, then coming in, in the order of a page.
export const RELATIONS = {
  HAS_VERB_SENSE: ["Senses", "Verb"],
  IN_CLASS: ["Class", "Verb senses"],
  USED_IN: ["Constructions", "Verb senses"],
  HAS_EVENT_NOUN: ["Event nouns", "Names the event of"],
  IN_SYNSET: ["Synsets", "Verb senses"],
  GROUPS_ENTRY: ["Lexicon entries", "Verb sense"],
  MEMBER_OF: ["Classes", "Verbs"],
  LICENSES: ["Constructions", "Verbs"],
  NOMINALIZED_AS: ["Nominalizations", "Event noun of"],
  IN_ARTIFACT_CLASS: ["Artifact classes", "Nouns"],
  HAS_SENSE: ["Senses", "French words"],
  DOUBTED_SENSE: ["Doubted senses", "Doubted words"],
  HAS_GRID: ["Role grid", "Classes"],
  OF_CLASS: ["Class", "Constructions"],
  HAS_INTENT: ["Intent", "In the intent of"],
  ALIGNED_WITH: ["Aligned with", "Aligned concepts"],
  HAS_FRAME: ["Frames", "Verbs"],
  HAS_FEATURE: ["Features", "Verbs"],
  USES_FRAME: ["Frame", "Constructions"],
  EXPRESSES: ["Role grid", "Constructions"],
  ALTERNATES_WITH: ["Alternates with", "Alternation of"],
  IMPLIES: ["Its verbs also take", "Implied by"],
  APPROPRIATE_TO: ["Appropriate to", "Appropriate predicates"],
  HAS_ENTRY: ["Lexicon entries", "Verb"],
  ALLOWS_FRAME: ["Frames", "Lexicon entries"],
  IN_EXTENT: ["Concepts", "Extent"],
  SUBCONCEPT_OF: ["Superconcepts", "Subconcepts"],
  HYPERNYM: ["Hypernyms", "Hyponyms"],
  INSTANCE_HYPERNYM: ["Instance of", "Instances"],
  PART_OF: ["Part of", "Parts"],
  MEMBER_HOLONYM: ["Member of", "Members"],
  SUBSTANCE_OF: ["Substance of", "Made of"],
  // These are stored both ways, so one way is shown.
  DERIVATION: ["Derivationally related"],
  ANTONYM: ["Antonyms"],
  SIMILAR_TO: ["Similar to"],
  ATTRIBUTE: ["Attribute"],
  VERB_GROUP: ["Verb group"],
  PERTAINYM: ["Pertains to", "Pertainyms"],
  PARTICIPLE_OF: ["Participle of", "Participles"],
  ALSO_SEE: ["See also", "Referred to by"],
  ENTAILS: ["Entails", "Entailed by"],
  CAUSES: ["Causes", "Caused by"],
  DOMAIN_TOPIC: ["Topic", "Terms of the topic"],
  DOMAIN_REGION: ["Region", "Terms of the region"],
  DOMAIN_USAGE: ["Usage", "Terms of the usage"],
};

/** A page's relations in reading order, each with its title. A new type keeps its own name. */
export function titled(relations) {
  const order = Object.keys(RELATIONS);
  const titleOf = ({ type, direction }) => (RELATIONS[type] ?? [type, type])[+(direction === "in")];
  return relations
    .map((relation) => ({ ...relation, title: titleOf(relation) }))
    .filter((relation) => relation.title)
    .sort((a, b) => order.indexOf(a.type) - order.indexOf(b.type));
}

// What the less usual measures mean.
export const TERMS = {
  stability: "the share of the subsets of its verbs that still have just this intent in common",
  separation: "the share that it covers of all the crosses of its verbs and of its attributes",
  probability:
    "the chance of such a concept if attributes were independent; the lower, the more telling",
  dominance: "the estimated chance that the verb's main sense is in the class",
};
