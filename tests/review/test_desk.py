import csv

import pytest

from support.small_graph import BREAK, BREAKING, CAR, FORMULA, GIVE, GIVING, WAKE
from treille.errors import InputError, TreilleError
from treille.graph.schema import LINKS
from treille.pipeline.refresh import refresh
from treille.review import Decision, Desk, StaleView, export_sheet, import_sheet, link_key

OFFRIR = link_key("class", "offrir", "give-13.1")


@pytest.fixture
def desk(small_home):
    return Desk(small_home)


def words(queue):
    return [link.key.word for link in queue.links]


def graph_links(build, type):
    rows = build.table(f"edges.{type}").to_pylist()
    return {(row["from_id"], row["to_id"], row["pronominal"]): row for row in rows}


def test_queues_put_the_most_useful_first(desk):
    assert words(desk.queue("class")) == ["offrir", "œuvrer", "casser"]
    assert words(desk.queue("class", limit=1, offset=1)) == ["œuvrer"]
    assert words(desk.queue("class", word="OEUVRER")) == ["œuvrer"]
    assert words(desk.queue("sense", "doubtful")) == ["se réveiller"]
    assert words(desk.queue("sense")) == ["auto"]  # a source already gives voiture


def test_a_decided_link_leaves_its_queue_until_undone(desk):
    desk.reject("class", "offrir", "give-13.1")
    other = Desk(desk.home)
    assert other.queue("class", limit=0).total == 2
    desk.undo()
    assert words(other.queue("class", limit=1)) == ["offrir"]


def test_a_slip_records_nothing(desk):
    with pytest.raises(TreilleError, match="no link doner MEMBER_OF"):
        desk.accept("class", "doner", "give-13.1")
    with pytest.raises(TreilleError, match="no VerbnetClass"):
        desk.add("class", "donner", "give-99")
    assert not desk.home.decisions.exists()


def test_decisions_outrank_sources_and_models_in_the_build(desk):
    desk.accept("class", "offrir", "give-13.1", note="offrir qqch à qqn")
    desk.reject("sense", "se réveiller", WAKE)
    desk.add("nominalization", "donner", "mise à disposition")
    build = refresh(desk.home)

    offrir = graph_links(build, "MEMBER_OF")["verb:offrir", GIVE, False]
    assert (offrir["origin"], offrir["score"]) == ("reviewed", 1)
    assert "offrir qqch à qqn" in offrir["evidence"] and "translation" in offrir["evidence"]
    senses = graph_links(build, "HAS_SENSE")
    assert ("verb:réveiller", WAKE, False) in senses and (
        "verb:réveiller",
        WAKE,
        True,
    ) not in senses
    assert "mise à disposition" in build.table("nodes.Noun")["lemma"].to_pylist()
    for type in LINKS:  # the desk showed the same before the build caught up
        shown = desk.index.links(type, list(range(desk.index.table(type).num_rows)))
        keys = {link.key for link in shown} | {k for k in desk.outcome().links if k.type == type}
        assert {key[1:] for key in keys if desk.link(key).accepted} == set(graph_links(build, type))


def test_undo_restores_a_link_that_a_build_had_dropped(desk):
    desk.reject("class", "prêter", "give-13.1")
    refresh(desk.home)
    later = Desk(desk.home)
    later.undo()
    link = later.link(link_key("class", "prêter", "give-13.1"))
    assert (link.status, link.origin, link.score) == ("asserted", "source", 0.7)
    assert graph_links(refresh(desk.home), "MEMBER_OF")["verb:prêter", GIVE, False]["score"] == 0.7


def test_rejecting_a_membership_withdraws_its_licences(desk):
    desk.reject("class", "prêter", "give-13.1")
    desk.reject("class", "casser", "break-45.1")  # its one licence is that of se casser
    assert set(graph_links(refresh(desk.home), "LICENSES")) == {("verb:donner", GIVING, False)}
    assert desk.queue("construction", "doubtful").total == 0

    desk.accept("construction", "prêter", GIVING)
    desk.add("class", "se casser", BREAK)
    assert desk.link(link_key("construction", "prêter", GIVING)).status == "accepted"
    assert desk.link(link_key("construction", "se casser", BREAKING)).status == "asserted"


def test_an_added_link_can_be_rejected(desk):
    desk.add("sense", "bagnole", CAR)
    desk.reject("sense", "bagnole", CAR)
    assert desk.link(link_key("sense", "bagnole", CAR)).status == "rejected"
    assert desk.outcome().orphans == []


def test_a_decision_whose_target_has_gone_is_kept_and_reported(desk):
    desk.log.append(lambda _: [Decision(link_key("class", "donner", "gone-1"), "accept")])
    build = refresh(desk.home)
    (warning,) = build.manifest["warnings"]
    assert "donner MEMBER_OF gone-1" in warning["text"]
    assert build.manifest["sizes"] == desk.build.manifest["sizes"]
    assert desk.outcome().orphans == list(desk.log.read())


def filled_sheet(desk, path, verdicts, **dialect):
    export_sheet(desk, desk.queue("class").links + desk.queue("sense").links, path)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.reader(stream))
    for row, verdict in zip(rows[1:], verdicts, strict=True):
        row[0] = verdict
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, **dialect).writerows(rows)
    return rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_comes_back_as_one_step(desk, tmp_path, delimiter):
    sheet = tmp_path / "sheet.csv"
    rows = filled_sheet(desk, sheet, ["Oui", "", "reject ", "a"], delimiter=delimiter)
    assert f"'{FORMULA}" in rows[-1]
    imported = import_sheet(desk, sheet)
    assert [(d.key.word, d.verdict) for d in imported.recorded] == [
        *(("offrir", "accept"), ("casser", "reject"), ("auto", "accept"))
    ]
    assert import_sheet(desk, sheet) == ([], 3, 1, [])
    assert len(desk.undo()) == 3


def test_a_faulty_sheet_records_nothing_and_is_not_overwritten(desk, tmp_path):
    sheet = tmp_path / "sheet.csv"
    filled_sheet(desk, sheet, ["accept", "?", "", ""])
    with pytest.raises(InputError, match=r"line 3: '\?' is no decision"):
        import_sheet(desk, sheet)
    with pytest.raises(TreilleError, match="may hold decisions"):
        export_sheet(desk, [], sheet)
    rows = "decision,type,from,to,pronominal\na,class,offrir,give-13.1\nr,class,offrir,give-13.1"
    sheet.write_text(rows, encoding="utf-8")
    with pytest.raises(InputError, match="line 3: line 2 decides otherwise"):
        import_sheet(desk, sheet)
    assert desk.log.read() == ()


def test_another_log_is_merged_and_the_import_undone(desk, tmp_path):
    other = Desk(desk.home, "Bob")
    other.accept("class", "offrir", "give-13.1")
    other.reject("class", "offrir", "give-13.1")
    logged = other.log.read()
    theirs = desk.home.decisions.rename(tmp_path / "theirs.tsv")
    desk.reject("class", "casser", "give-13.1")
    assert import_sheet(desk, theirs).recorded == list(logged)
    assert desk.link(OFFRIR).status == "rejected"
    assert desk.undo() == list(logged) and len(desk.log.read()) == 1


def test_an_old_copy_of_the_log_overrules_nothing(desk, tmp_path):
    desk.accept("class", "offrir", "give-13.1")
    (copy := tmp_path / "copy.tsv").write_bytes(desk.home.decisions.read_bytes())
    desk.reject("class", "offrir", "give-13.1")
    assert import_sheet(desk, copy).recorded == []
    assert desk.link(OFFRIR).status == "rejected"


def test_a_stale_sheet_needs_confirming(desk, tmp_path):
    sheet = tmp_path / "sheet.csv"
    filled_sheet(desk, sheet, ["accept", "accept", "", ""])
    Desk(desk.home, "Bob").reject("class", "offrir", "give-13.1", "no transfer")
    with pytest.raises(InputError, match=r"line 2: offrir .* rejected by Bob .*: no transfer"):
        import_sheet(desk, sheet)
    assert len(desk.log.read()) == 1
    assert len(import_sheet(desk, sheet, overrule=True).recorded) == 2


def test_each_author_undoes_and_redoes_their_own(small_home):
    ada, bob = Desk(small_home, "Ada"), Desk(small_home, "Bob")
    first, _ = ada.decide(OFFRIR, "accept", "a gift", seen="")
    with pytest.raises(StaleView, match=r"accepted by Ada .*: a gift"):
        bob.decide(OFFRIR, "reject", seen="")
    second, _ = bob.decide(OFFRIR, "reject", "no", seen=first.id)
    assert ada.undo() == [first] and ada.log.read() == (second,)
    assert ada.undo(first.id) == []
    with pytest.raises(TreilleError, match="no decision to undo"):
        ada.undo()
    assert ada.redo() == [first] and ada.link(OFFRIR).status == "rejected"
    assert bob.undo() == [second] and ada.link(OFFRIR).status == "accepted"
    assert bob.decide(OFFRIR, "accept", new=True) == (first, False)


def test_queues_filter_by_target_and_go_on_after_a_link(desk):
    for name in ("give-13.1", "GIVE", GIVE):
        assert words(desk.queue("class", target=name)) == ["offrir", "casser"]
    assert desk.queue("class", word="give-13.1").total == 2
    assert words(desk.queue("class", word="casser", target="break-45.1")) == []
    assert words(desk.queue("construction", "doubtful", target="give-13.1")) == ["prêter"]
    desk.reject("class", "offrir", "give-13.1")
    assert words(desk.queue("class", after=OFFRIR)) == ["œuvrer", "casser"]
