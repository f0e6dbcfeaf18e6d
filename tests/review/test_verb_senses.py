"""The four rules that keep a verb's links and its senses' links in agreement."""

import pytest

from support.small_graph import CHANGE, GIVE, GIVING, WAKE, publish_small, scored, table
from treille.errors import TreilleError
from treille.pipeline.refresh import refresh
from treille.review import Decision, Desk, link_key

FIRST, SECOND = "sense:donner.1", "sense:donner.2"


@pytest.fixture(scope="module")
def small_original(tmp_path_factory):
    senses = table(
        "id lemma pronominal rank label definition example",
        (FIRST, "donner", False, 1, "give", "", ""),
        (SECOND, "donner", False, 2, "yield", "", ""),
    )

    def both(target, accepted=True):
        return [(sense, target, False, "inferred", 0.6, accepted) for sense in (FIRST, SECOND)]

    return publish_small(
        tmp_path_factory,
        verb_senses=senses.assign(from_id="verb:donner", to_id=senses["id"]),
        sense_anchors=table("anchor sense", ("sense:donner.regrouped", SECOND)),
        sense_classes=scored(*both(GIVE)),
        sense_constructions=scored(*both(GIVING)),
        sense_nouns=scored(*both("noun:don")),
        sense_synsets=scored(*both(WAKE), *both(CHANGE, accepted=False)),
        senses=scored(
            ("verb:donner", WAKE, False, "source", 0.9, True),
            ("verb:donner", CHANGE, False, "inferred", 0.3, False),
        ),
    )


@pytest.fixture
def desk(small_home):
    return Desk(small_home)


def holders(desk, target):
    """Those of the verb and its senses that a rebuilt graph links to a target."""
    build = refresh(desk.home)
    types = (
        "MEMBER_OF IN_CLASS LICENSES USED_IN",
        "HAS_SENSE IN_SYNSET NOMINALIZED_AS HAS_EVENT_NOUN",
    )
    rows = [row for t in " ".join(types).split() for row in build.table(f"edges.{t}").to_pylist()]
    names = {"verb:donner": "verb", FIRST: "1", SECOND: "2"}
    linked = {row["from_id"] for row in rows if row["to_id"] == target}
    return " ".join(name for node, name in names.items() if node in linked)


def test_a_rejected_link_leaves_every_sense_until_one_is_accepted(desk):
    desk.reject("class", "donner", "give-13.1")
    assert holders(desk, GIVE) == holders(desk, GIVING) == ""
    desk.accept("class", "donner", "give-13.1", sense="2")
    assert holders(desk, GIVE) == holders(desk, GIVING) == "verb 2"
    desk.reject("class", "donner", "give-13.1")
    assert holders(desk, GIVE) == ""


def test_an_accepted_link_has_the_senses_that_it_had(desk):
    desk.accept("sense", "donner", CHANGE, sense="give")
    assert holders(desk, CHANGE) == "verb 1"
    desk.accept("sense", "donner", CHANGE)
    assert holders(desk, CHANGE) == "verb 1 2"


def test_the_verb_loses_a_link_with_its_last_sense(desk):
    desk.reject("class", "donner", "give-13.1", sense="1")
    assert holders(desk, GIVE) == holders(desk, GIVING) == "verb 2"
    desk.reject("class", "donner", "give-13.1", sense=SECOND)
    assert holders(desk, GIVE) == holders(desk, GIVING) == ""


def test_unless_a_source_or_a_decision_states_it(desk):
    desk.accept("nominalization", "donner", "don")
    for sense in "12":
        desk.reject("sense", "donner", WAKE, sense=sense)
        desk.reject("nominalization", "donner", "don", sense=sense)
    assert holders(desk, WAKE) == holders(desk, "noun:don") == "verb"


def test_a_new_link_of_a_sense_is_the_verbs_too(desk):
    desk.add("nominalization", "donner", "rendement", sense="yield")
    assert holders(desk, "noun:rendement") == "verb 2"
    desk.undo(link_key("nominalization", "donner", "rendement"), sense="2")
    assert holders(desk, "noun:rendement") == ""


def test_a_decision_follows_its_anchor_or_waits_for_it(desk):
    key = link_key("class", "donner", "give-13.1")
    anchors = ("sense:donner.regrouped", "sense:donner.gone")
    desk.log.append(lambda _: [Decision(key, "reject", sense=anchor) for anchor in anchors])
    assert holders(desk, GIVE) == "verb 1"
    assert [decision.sense for decision in desk.outcome().orphans] == ["sense:donner.gone"]


def test_an_unknown_sense_gets_the_list(desk):
    with pytest.raises(TreilleError, match=r"1 \(give\); 2 \(yield\)"):
        desk.reject("class", "donner", "give-13.1", sense="3")
    with pytest.raises(TreilleError, match="Only a verb"):
        desk.reject("artifact", "bol", "container", sense="1")
