"""VerbNet 3.2 or 3.4: English verb classes, their members, roles, frames and predicates."""

import pyarrow as pa

from treille.core.stage import Inputs, Tables
from treille.core.tally import Tally
from treille.errors import TreilleError
from treille.sources.verbnet_xml import (
    CLASSES,
    TEXT,
    TEXTS,
    frame_table,
    read_classes,
    top_classes,
    typed_table,
)

MEMBERS = pa.schema({"vn_class": TEXT, "subclass": TEXT, "english": TEXT, "sense_keys": TEXTS})


def read(inputs: Inputs, tally: Tally) -> Tables:
    path = inputs.source("verbnet")
    if path is None:
        raise TreilleError("A build needs VerbNet. Name a copy with --source verbnet=PATH.")
    classes = read_classes("verbnet", path, tally)
    # VerbNet writes a sense key without its last two, empty, fields.
    known = inputs.table("english_senses", ["sense_key"])["sense_key"].tolist()
    living = {key.removesuffix("::"): key for key in known if "%2" in key}
    members = []
    for verb_class in classes:
        for member in verb_class.members:
            # A question mark tells that VerbNet's editors had a doubt, not that the item is void.
            english = member.get("name", "").strip("? ").replace("_", " ")
            if not english:
                tally.set_aside("verbnet", "members with no name", examples=[verb_class.name])
                continue
            keys = [key.strip("?").removesuffix("::") for key in member.get("wn", "").split()]
            dead = [key for key in keys if key not in living]
            tally.set_aside("verbnet", "sense keys that WordNet lacks", len(dead), dead)
            members.append(
                {
                    "vn_class": verb_class.top,
                    "subclass": verb_class.name,
                    "english": english,
                    "sense_keys": [living[key] for key in dict.fromkeys(keys) if key in living],
                }
            )
    tally.count("verbnet", "members", len(members))
    tops = top_classes(classes)
    for name, english in sorted({(row["vn_class"], row["english"]) for row in members}):
        tops[name]["english"].append(english)
    return {
        "english_classes": typed_table(list(tops.values()), CLASSES),
        "verbnet_members": typed_table(members, MEMBERS),
        "verbnet_frames": frame_table(classes),
    }
