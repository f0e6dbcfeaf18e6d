import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treille.errors import InputError, TreilleError
from treille.review import Decision, Key, link_key
from treille.review.decisions import (
    HEADING,
    clean_note,
    in_order,
    read_decisions,
    read_rows,
    standing,
)
from treille.review.keys import word_key
from treille.review.log import DecisionLog

DONNER = Key("MEMBER_OF", "verb:donner", "class:give-13.1")
WAKING = Key("HAS_SENSE", "verb:réveiller", "00018813-v", True)
HEADER = "decision\ttype\tfrom\tto\tpronominal\tnote\ttime\n"

WRITER = """
import sys
from pathlib import Path
from treille.review import Decision, link_key
from treille.review.log import DecisionLog
log = DecisionLog(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    key = link_key("class", f"{sys.argv[2]}{number}", "give-13.1")
    log.append(lambda history: [Decision(key, "accept")])
    print(number, flush=True)
"""


@pytest.fixture
def log(tmp_path):
    return DecisionLog(tmp_path / "decisions.tsv")


def writer(log, name, number):
    command = [sys.executable, "-c", WRITER, log.path, name, str(number)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def record(log, rows):
    return log.append(lambda history: rows)


def verdicts(path):
    return [(decision.key, decision.verdict, decision.note) for decision in read_decisions(path)]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (("class", "donner", "give-13.1"), DONNER),
        (("member_of", " Verb: donner", "class:give-13.1"), DONNER),
        (("Sense", "se re\u0301veiller", "eng-30-00018813-v"), WAKING),
        (("sense", "plein", "01083157-s"), ("HAS_SENSE", "adjective:plein", "01083157-a", False)),
        (
            ("nominalization", "s’oeuvrer", "mise  en oeuvre"),
            ("NOMINALIZED_AS", "verb:œuvrer", "noun:mise en œuvre", True),
        ),
        (
            ("class", "laver", "wipe_manner-10.4.1"),
            ("MEMBER_OF", "verb:laver", "class:wipe_manner-10.4.1", False),
        ),
    ],
)
def test_a_link_is_named_as_people_type(typed, key):
    assert link_key(*typed) == key


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (("HAS_FRAME", "donner", "SUJ:NP"), "not a type of link"),
        (("class", "noun:don", "give-13.1"), "needs a Verb"),
        (("class", " ", "give-13.1"), "cannot name a Verb"),
        (("class", "a" * 1000, "give-13.1"), "cannot name a Verb"),
        (("sense", "donner", "give"), "not a synset"),
        (("artifact", "bol", "container", True), "Only a verb"),
    ],
)
def test_a_faulty_name_is_refused(typed, message):
    with pytest.raises(TreilleError, match=message):
        link_key(*typed)


def test_a_decision_and_an_undo_each_add_one_line(log):
    record(log, [Decision(DONNER, "accept")])
    before = log.path.read_text(encoding="utf-8")
    (new,) = record(log, [Decision(WAKING, "reject", "=not this", author="Ada")])
    link = "HAS_SENSE\tverb:réveiller\t00018813-v\tyes"
    line = f"reject\t{link}\t'=not this\t{new.time}\tAda\t\t{new.id}\t\n"
    assert before.startswith("# treille decisions format 2\n")
    assert log.path.read_text(encoding="utf-8") == before + line
    assert read_decisions(log.path)[-1] == new
    (undo,) = record(log, [new.reversal("undo", "Bob")])
    undoing = f"undo\t{link}\t\t{undo.time}\tBob\t\t{undo.id}\t{new.id}\n"
    assert log.path.read_text(encoding="utf-8") == before + line + undoing
    assert verdicts(log.path) == [(DONNER, "accept", "")]


TIMES = ["", "", "2027-01-02T09:00:00.000Z", "2027-01-02T09:00:00.001Z", "2026-01-01T00:00:00.000Z"]
ROWS = st.lists(
    st.tuples(
        st.sampled_from(["accept", "reject"]),
        st.sampled_from(["donner", "prêter"]),
        st.sampled_from(TIMES),
    ),
    max_size=8,
)


def typed_log(folder, rows, version=1):
    lines = (f"{verdict}\tclass\t{verb}\tgive-13.1\t\t\t{time}\n" for verdict, verb, time in rows)
    heading = f"# treille decisions format 1\n{HEADER}" if version == 1 else HEADING.decode()
    path = folder / "decisions.tsv"
    path.write_text(heading + "".join(lines), encoding="utf-8")
    return DecisionLog(path)


@given(ROWS)
def test_the_migration_keeps_the_order_of_format_1(tmp_path_factory, rows):
    dated, latest = [], ""
    for verdict, verb, time in rows:
        latest = max(latest, time)
        dated.append((time or latest, verb, verdict))
    dated.sort(key=lambda row: row[0])
    log = typed_log(tmp_path_factory.mktemp("log"), rows)
    before, original = log.read(), log.path.read_bytes()
    record(log, [Decision(WAKING, "accept")])
    after = [decision for decision in read_decisions(log.path) if decision.key != WAKING]
    assert after == list(before) and len({decision.id for decision in after}) == len(rows)
    for verb in ("donner", "prêter"):
        expected = [verdict for _, own, verdict in dated if own == verb]
        assert [decision.verdict for decision in after if decision.key.word == verb] == expected
    assert [copy.read_bytes() for copy in log.path.parent.glob("*.bak")] == [original]


@given(ROWS, ROWS, st.sampled_from([1, 2]), st.randoms())
def test_logs_merge_in_any_order(tmp_path_factory, ours, theirs, version, random):
    logs = [typed_log(tmp_path_factory.mktemp("log"), rows, version) for rows in (ours, theirs)]
    for log, author in zip(logs, "ab", strict=True):
        record(log, [decision.reversal("undo", author) for decision in log.read()[::3]])
        record(log, [Decision(DONNER, "reject", author=author)])
    rows = [read_rows(log.path) for log in logs]
    lines = [line for log in logs for line in log.path.read_bytes().splitlines(True)[2:]]
    random.shuffle(lines)
    union = tmp_path_factory.mktemp("git") / "decisions.tsv"
    union.write_bytes(HEADING + b"".join(lines))
    logs[0].merge(rows[1])
    logs[1].merge(rows[0])
    assert logs[0].merge(rows[1]) == []
    assert list(logs[0].read()) == list(logs[1].read()) == read_decisions(union)
    assert read_decisions(union) == standing(in_order(rows[0] + rows[1]))


def test_a_typed_row_is_the_latest_wherever_a_merge_puts_it(log):
    record(log, [Decision(DONNER, "reject")])
    timed, typed = log.path.read_bytes()[len(HEADING) :], b"accept\tclass\tdonner\tgive-13.1\n"
    merged = []
    for lines in (timed + typed, typed + timed, HEADER.encode() + typed + timed):
        log.path.write_bytes(HEADING + lines)
        merged.append(read_decisions(log.path))
    assert merged[0] == merged[1] == merged[2] and merged[0][-1].verdict == "accept"


def test_git_merges_a_log_of_format_1_with_its_migration(tmp_path):
    log = typed_log(tmp_path, [("accept", "donner", TIMES[2])])
    ours = log.path.read_bytes() + b"reject\tclass\tfaire\tgive-13.1\tno\t\t2027-01-02T10:00Z\n"
    record(log, [Decision(WAKING, "accept")])
    theirs, merged = log.path.read_bytes(), []
    for content in (ours + theirs, theirs + ours):
        log.path.write_bytes(content)
        merged.append(read_decisions(log.path))
    assert merged[0] == merged[1] and len(merged[0]) == 3


WORDS = st.text("oeœŒéÉE' -\"a", min_size=1, max_size=4).filter(str.strip)


@given(st.lists(WORDS, min_size=1, max_size=12))
def test_a_search_of_the_text_finds_every_spelling(tmp_path_factory, words):
    log = DecisionLog(tmp_path_factory.mktemp("log") / "decisions.tsv")
    record(log, [Decision(link_key("artifact", word, "tool"), "accept") for word in words])
    rows = log.history().rows
    for word in (row.key.from_id for row in rows):
        alike = [row for row in rows if word_key(row.key.from_id) == word_key(word)]
        assert log.history().about([word]) == alike


def test_the_latest_holds_in_a_sorted_file(log):
    record(log, [Decision(DONNER, "reject")])
    record(log, [Decision(DONNER, "accept")])
    lines = log.path.read_text(encoding="utf-8").splitlines(keepends=True)
    log.path.write_text("".join(lines[:2] + sorted(lines[2:])), encoding="utf-8")
    assert [decision.verdict for decision in log.read()] == ["reject", "accept"]


def test_a_file_saved_by_a_spreadsheet_is_read_and_kept(log):
    saved = (
        "\ufeff# treille decisions format 1;;;;;;;\r\n"
        "Type;From;To;Pronominal;Decision;Note;Time;Who\r\n"
        "MEMBER_OF;verb:donner;class:give-13.1;FAUX;Accept;;02/01/2027 09:00;me\r\n;;;;;;;\r\n"
        'sense;se réveiller;00018813-v;;non;"a; b";;me'
    ).encode()
    log.path.write_bytes(saved)
    expected = [(DONNER, "accept", ""), (WAKING, "reject", "a; b")]
    assert verdicts(log.path) == expected
    record(log, [Decision(DONNER, "reject")])
    assert verdicts(log.path) == [*expected, (DONNER, "reject", "")]
    assert [copy.read_bytes() for copy in log.path.parent.glob("*.bak")] == [saved]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"# treille decisions format 3\n{HEADER}", "line 1: this is format 3"),
        (f"{HEADER}maybe\tclass\tdonner\tgive-13.1\n", "line 2: 'maybe' is no decision"),
        (f"{HEADER}\tclass\tdonner\tgive-13.1\n", "line 2: no decision"),
        (f"{HEADER}accept\tclass\tdonner\tgive-13.1\tse\n", "line 2: pronominal is 'se'"),
        (f"{HEADER}<<<<<<< HEAD\n", "line 2: '<<<<<<< HEAD' is no decision"),
    ],
)
def test_a_faulty_file_is_named_and_never_overwritten(log, text, message):
    log.path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        record(log, [Decision(DONNER, "accept")])
    assert log.path.read_text(encoding="utf-8") == text


def test_two_processes_and_threads_lose_nothing(log):
    others = [writer(log, name, 15) for name in "ab"]
    mine = [[Decision(link_key("class", f"c{n}", "give-13.1"), "accept")] for n in range(15)]
    others[0].stdout.readline()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda rows: record(log, rows), mine))
    for other in others:
        other.communicate()
    assert len({decision.key for decision in log.read()}) == 45


def test_a_killed_writer_loses_no_answered_decision(log):
    for name, answers in zip("abc", (1, 4, 9), strict=True):
        with writer(log, name, 10_000) as process:
            for _ in range(answers):
                process.stdout.readline()
            process.kill()
            answers += len(process.stdout.readlines())
        kept = {decision.key.word for decision in read_decisions(log.path)}
        assert {f"{name}{number}" for number in range(answers)} <= kept
    record(log, [Decision(DONNER, "accept")])
    assert not list(log.path.parent.glob("*.part"))


def test_a_full_disk_changes_nothing(log, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    record(log, [Decision(DONNER, "accept")])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(TreilleError, match=r"No space left.*unchanged"):
            record(log, [Decision(WAKING, "reject")])
    record(log, [Decision(DONNER, "reject")])
    assert verdicts(log.path) == [(DONNER, "accept", ""), (DONNER, "reject", "")]


@given(word=st.text(max_size=12), note=st.text(max_size=12))
def test_whatever_is_recorded_reads_back(tmp_path_factory, word, note):
    log = DecisionLog(tmp_path_factory.mktemp("log") / "decisions.tsv")
    try:
        key = link_key("nominalization", word, word)
    except TreilleError:
        key = DONNER
    assert record(log, [Decision(key, "accept", clean_note(note))]) == read_decisions(log.path)


CELLS = ["accept", "class", "sense", "se ", "verb:", "00018813-v", "yes", "9999-12-31T23:59Z", '"']


@given(st.lists(st.sampled_from([*CELLS, "\t", "\t", "\n", "\0", "#"]), max_size=30))
def test_any_text_gives_decisions_or_a_clear_error(tmp_path_factory, pieces):
    path = tmp_path_factory.mktemp("fuzz") / "decisions.tsv"
    path.write_text(HEADER + "".join(pieces), encoding="utf-8")
    try:
        assert all(link_key(*d.key) == d.key for d in read_decisions(path))
    except InputError as error:
        assert error.line > 1


def test_a_time_with_an_offset_is_kept_as_utc(tmp_path):
    row = "accept\tHAS_SENSE\tnoun:lit\t02818832-n\tno\t\t2027-01-02T15:48:40+05:30\n"
    (tmp_path / "decisions.tsv").write_text(HEADER + row, encoding="utf-8")
    assert read_decisions(tmp_path / "decisions.tsv")[0].time == "2027-01-02T10:18:40.000Z"
