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
from treille.review.decisions import DecisionLog, read_decisions

DONNER = Key("MEMBER_OF", "verb:donner", "class:give-13.1")
WAKING = Key("HAS_SENSE", "verb:réveiller", "00018813-v", True)
HEADER = "decision\ttype\tfrom\tto\tpronominal\tnote\ttime\n"

WRITER = """
import sys
from pathlib import Path
from treille.review import Decision, link_key
from treille.review.decisions import DecisionLog
log = DecisionLog(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    log.append([Decision(link_key("class", f"{sys.argv[2]}{number}", "give-13.1"), "accept")])
    print(number, flush=True)
"""


@pytest.fixture
def log(tmp_path):
    return DecisionLog(tmp_path / "decisions.tsv")


def writer(log, name, number):
    command = [sys.executable, "-c", WRITER, log.path, name, str(number)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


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


def test_a_decision_adds_one_line(log):
    log.append([Decision(DONNER, "accept")])
    before = log.path.read_text(encoding="utf-8")
    (new,) = log.append([Decision(WAKING, "reject", "=not\tthis\none")])
    line = f"reject\tHAS_SENSE\tverb:réveiller\t00018813-v\tyes\t'=not this one\t{new.time}\n"
    assert before.startswith(f"# treille decisions format 1\n{HEADER}")
    assert log.path.read_text(encoding="utf-8") == before + line
    assert read_decisions(log.path)[-1] == new
    assert log.append([Decision(WAKING, "reject")]) == []


def test_undo_takes_back_a_step_or_one_link(log):
    log.append([Decision(DONNER, "accept")])
    log.append([Decision(DONNER, "reject"), Decision(WAKING, "reject")])
    assert [decision.key for decision in log.undo()] == [DONNER, WAKING]
    log.append([Decision(WAKING, "accept")])
    log.undo(DONNER)
    assert verdicts(log.path) == [(WAKING, "accept", "")]
    with pytest.raises(TreilleError, match="no decision to undo on donner"):
        log.undo(DONNER)


def test_the_latest_holds_in_a_sorted_file(log):
    log.append([Decision(DONNER, "reject")])
    log.append([Decision(DONNER, "accept")])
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
    log.append([Decision(DONNER, "reject")])
    assert verdicts(log.path) == [*expected, (DONNER, "reject", "")]
    assert [copy.read_bytes() for copy in log.path.parent.glob("*.bak")] == [saved]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"# treille decisions format 2\n{HEADER}", "line 1: this is format 2"),
        (f"{HEADER}maybe\tclass\tdonner\tgive-13.1\n", "line 2: 'maybe' is no decision"),
        (f"{HEADER}\tclass\tdonner\tgive-13.1\n", "line 2: no decision"),
        (f"{HEADER}accept\tclass\tdonner\tgive-13.1\tse\n", "line 2: pronominal is 'se'"),
        (f"{HEADER}<<<<<<< HEAD\n", "line 2: '<<<<<<< HEAD' is no decision"),
    ],
)
def test_a_faulty_file_is_named_and_never_overwritten(log, text, message):
    log.path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        log.append([Decision(DONNER, "accept")])
    assert log.path.read_text(encoding="utf-8") == text


def test_two_processes_and_threads_lose_nothing(log):
    others = [writer(log, name, 15) for name in "ab"]
    mine = [[Decision(link_key("class", f"c{n}", "give-13.1"), "accept")] for n in range(15)]
    others[0].stdout.readline()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(log.append, mine))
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
    log.append([Decision(DONNER, "accept")])
    assert not list(log.path.parent.glob("*.part"))


def test_a_full_disk_changes_nothing(log, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    log.append([Decision(DONNER, "accept")])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(TreilleError, match=r"No space left.*unchanged"):
            log.append([Decision(WAKING, "reject")])
    log.append([Decision(DONNER, "reject")])
    assert verdicts(log.path) == [(DONNER, "accept", ""), (DONNER, "reject", "")]


@given(word=st.text(max_size=12), note=st.text(max_size=12))
def test_whatever_is_recorded_reads_back(tmp_path_factory, word, note):
    log = DecisionLog(tmp_path_factory.mktemp("log") / "decisions.tsv")
    try:
        key = link_key("nominalization", word, word)
    except TreilleError:
        key = DONNER
    assert log.append([Decision(key, "accept", note)]) == read_decisions(log.path)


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
