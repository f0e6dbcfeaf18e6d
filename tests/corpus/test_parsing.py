import gzip

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from support.corpus import rows, tree, triples
from treille.cli import application
from treille.core.tally import Tally
from treille.corpus import parsing
from treille.corpus.parsing import parse, passages, text_blocks
from treille.errors import InputError, TreilleError

TEXT = "Le maçon a construit\nun pont. L’enfant remplit la bouteille d’eau.\n"


def test_a_folder_is_parsed_into_valid_conllu(french_model, mined, tmp_path):
    (texts := tmp_path / "texts" / "more").mkdir(parents=True)
    (texts / "a.txt.gz").write_bytes(gzip.compress(TEXT.replace("\n", "\r\n").encode("utf-8-sig")))
    (texts / "empty.txt").touch()
    (texts / "a.pdf").touch()
    tally = Tally()
    written, empty = parse([texts.parent], tmp_path / "out", tally=tally)
    assert (written, empty.read_bytes()) == (tmp_path / "out/more/a.conllu", b"")
    assert tally.counts[0].examples == [str(texts / "a.pdf")]
    sentences = conllu.parse(written.read_text(encoding="utf-8"))
    assert sentences[0].metadata.pop("parsed_from") and sentences[0].metadata.pop(
        "treille_checksum"
    )
    assert [sentence.metadata for sentence in sentences] == [
        {"sent_id": "1", "text": "Le maçon a construit un pont."},
        {"sent_id": "2", "text": "L’enfant remplit la bouteille d’eau."},
    ]
    assert {"construire obj pont", "remplir obj bouteille"} <= triples(mined(written))
    assert rows(mined(texts / "a.txt.gz")) == rows(mined(written))


@pytest.mark.parametrize("unit", ["Il vide le seau. ", "été ", "é"])
def test_a_line_of_megabytes_is_cut_into_short_passages(tmp_path, unit):
    text = unit * (3_000_000 // len(unit))
    (path := tmp_path / "line.txt").write_bytes(text.encode())
    blocks = list(text_blocks(path))
    assert max(len(block.content) for block in blocks) <= 2 * parsing.TEXT_BLOCK
    pieces = [passage for block in blocks for passage in passages(block.text())]
    assert max(map(len, pieces)) <= parsing.PASSAGE + 2
    assert (" " * (" " in unit)).join(pieces) == text.strip()
    assert all(piece.endswith(unit.strip()) for piece in pieces)


@given(st.text("aÉ.,! \t\r\n\u00a0"))
def test_passages_keep_every_word_and_no_line_break(text):
    found = list(passages(text))
    assert [word for passage in found for word in passage.split(" ")] == text.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("cp1252"), "line 1: this is not UTF-8"),
        ("Il dort.".encode("utf-16-le"), "not UTF-8"),
        (tree("dort/VERB/0/root").encode(), "this is CoNLL-U"),
    ],
)
def test_what_is_not_text_is_refused_and_leaves_no_file(tmp_path, content, message):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        parse([tmp_path / "a.txt"], tmp_path / "out")
    assert not list(tmp_path.glob("out/*"))


def test_a_bad_text_does_not_cost_those_before_it(french_model, tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    (tmp_path / "b.txt").write_bytes(TEXT.encode("cp1252"))
    with pytest.raises(InputError, match=r"b\.txt"):
        parse([tmp_path], tmp_path / "out")
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["a.conllu"]


def test_a_second_run_parses_only_what_has_changed(french_model, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_bytes(TEXT.encode())
    kept, redone = parse([tmp_path], tmp_path / "out")
    (tmp_path / "b.txt").write_bytes(b"Il dort.")
    before, tally = kept.stat().st_ino, Tally()
    assert parse([tmp_path], tmp_path / "out", tally=tally) == [kept, redone]
    assert kept.stat().st_ino == before
    assert "Il dort." in redone.read_text(encoding="utf-8")
    assert [str(tmp_path / "a.txt")] in [count.examples for count in tally.counts]
    with pytest.raises(TreilleError, match="cannot load the model 'another'"):
        parse([tmp_path], tmp_path / "out", model="another")


def test_two_texts_cannot_share_an_output(tmp_path):
    for name in ("a.txt", "a.txt.gz"):
        (tmp_path / name).touch()
    with pytest.raises(InputError, match="also gives"):
        parse([tmp_path], tmp_path / "out")


def test_a_missing_model_says_how_to_get_one(french_model, mined, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    with pytest.raises(TreilleError, match=r"'absent'.*spacy download"):
        mined(path, sections={"corpus": {"model": "absent"}})


def test_the_command(french_model, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode())
    done = CliRunner().invoke(application(), ["parse", str(path), "--out", str(tmp_path / "out")])
    assert done.stdout.strip() == str(tmp_path / "out" / "a.conllu")
    assert "\tconstruire\tVERB\t" in (tmp_path / "out" / "a.conllu").read_text(encoding="utf-8")


def test_a_verb_in_e_gets_its_infinitive(french_model, tmp_path):
    (tmp_path / "a.txt").write_bytes("Le chat monte les marches. Il donne à lire.".encode())
    (written,) = parse([tmp_path], tmp_path)
    words = [word for sentence in conllu.parse(written.read_text("utf-8")) for word in sentence]
    assert [w["lemma"] for w in words if w["upos"] == "VERB"] == ["monter", "donner", "lire"]


def test_a_gold_file_beside_its_text_is_never_replaced(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    (tmp_path / "a.conllu").write_bytes(gold := tree("dort/VERB/0/root").encode())
    with pytest.raises(InputError, match=r"a\.conllu: this file would be replaced"):
        parse([tmp_path], tmp_path)
    assert (tmp_path / "a.conllu").read_bytes() == gold


@pytest.mark.parametrize(
    "saved", [lambda b: b, lambda b: b.replace(b"\n", b"\r\n"), lambda b: b"\xef\xbb\xbf" + b]
)
def test_a_corrected_parse_is_never_replaced(french_model, tmp_path, saved):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    (written,) = parse([tmp_path], tmp_path)
    written.write_bytes(corrected := saved(written.read_bytes().replace(b"\tobj\t", b"\tobl\t")))
    assert parse([tmp_path], tmp_path) == [written]
    (tmp_path / "a.txt").write_bytes(b"Il dort.")
    with pytest.raises(InputError, match="would be replaced"):
        parse([tmp_path], tmp_path)
    assert written.read_bytes() == corrected
