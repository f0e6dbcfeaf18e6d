import bz2
import gzip
import lzma
from pathlib import Path

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.corpus import SAMPLE_CORPUS, rows, tree, triples
from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.corpus import reading, scanner
from treille.corpus.columns import STANDARD
from treille.corpus.lexicon import unpack
from treille.corpus.mining import Miner
from treille.corpus.packing import pack
from treille.corpus.tokens import Tokens
from treille.errors import InputError

FIRST = "# text = Videz le seau\n" + tree("Videz=vider/VERB/0/root le/DET/3/det seau/NOUN/1/obj")
SECOND = tree("Lavez=laver/VERB/0/root le/DET/3/det bol/NOUN/1/obj")
CLEAN = FIRST + SECOND


@pytest.fixture(scope="module")
def lexicon(small_lexicons):
    return pack(Inputs(small_lexicons)["lefff"], [])


def read(content, lexicon):
    return Tokens(reading.Block(Path("a.conllu"), 1, content), unpack(lexicon), gold=True)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        FIRST + "\ufeff" + SECOND,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        FIRST.rstrip() + "\n" + SECOND,
        "\n\n" + FIRST + " \n" + "\t" * 9 + "\n" + SECOND + "# the end\n",
        CLEAN.replace("_\n", "_\t\n"),
    ],
    ids=["bom", "inner bom", "crlf", "no newline", "joined", "blank lines", "final tabs"],
)
def test_a_file_counts_the_same_however_it_was_saved(mined, saved):
    tables = mined(saved)
    assert triples(tables) == {"vider obj seau", "laver obj bol"}
    assert rows(tables) == rows(mined(CLEAN))


def test_ranges_and_empty_nodes_leave_heads_in_place(mined):
    words = tree("parle=parler/VERB/0/root de/ADP/4/case le/DET/4/det pont/NOUN/1/obl:arg")
    first, *rest = words.splitlines(keepends=True)
    extra = "1.1\tdit\tdire\tVERB\t_\t_\t_\t_\t1:conj\t_\n2-3\tdu" + "\t_" * 8 + "\n"
    tables = mined("".join([first, extra, *rest]))
    assert triples(tables) == {"parler de pont"}
    assert tables["sentences"]["text"].tolist() == ["parle du pont"]


def test_awkward_tokens_stay_text(mined):
    forms = ["#", '"', "NA", "nan", "null", "10_000"]
    sentence = "voir/VERB/0/root " + " ".join(f"{form}/NOUN/1/obj" for form in forms)
    tables = mined(tree(sentence).replace("10_000", "10 000"))
    assert triples(tables) == {"voir obj na", "voir obj nan", "voir obj null"}
    assert tables["sentences"]["text"].tolist() == ['voir # " NA nan null 10 000']


@pytest.mark.parametrize(
    ("wrong", "right", "problem"),
    [
        ("2 le", "2\tle", "ten columns"),
        ("2\tle\tle", "2\tle", "ten columns"),
        ("7\tle", "2\tle", "not numbered"),
        ("\t9\tdet", "\t3\tdet", "HEAD"),
        ("\t_\tdet", "\t3\tdet", "HEAD"),
        ("\t2\tdet", "\t3\tdet", "cycle"),
    ],
)
def test_a_malformed_sentence_is_skipped_and_reported(mined, wrong, right, problem):
    tally = Tally()
    tables = mined(FIRST + SECOND.replace(right, wrong) + FIRST, tally=tally)
    assert triples(tables) == {"vider obj seau"}
    (skipped,) = (count for count in tally.counts if count.set_aside)
    assert skipped.number == 1
    assert "text.conllu, line 7: " in tally.warnings[0]
    assert problem in skipped.examples[0]


def test_a_mostly_malformed_file_is_an_error(mined):
    with pytest.raises(InputError, match=r"text.conllu, line 1: .* 2 of its 3 sentences"):
        mined("Du texte.\n\nEncore du texte.\n\n" + FIRST)


@pytest.mark.parametrize("content", ["", tree("Oui/INTJ/0/root")])
def test_a_file_that_gives_nothing_is_reported(mined, content):
    tally = Tally()
    assert not triples(mined(content, tally=tally))
    assert "gave no dependency" in tally.warnings[0]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_compressed_files(mined, tmp_path, suffix, module):
    path, packed = tmp_path / f"a.conllu.{suffix}", module.compress(CLEAN.encode())
    path.write_bytes(packed)
    assert rows(mined(path)) == rows(mined(CLEAN))
    path.write_bytes(packed[:-12])
    with pytest.raises(InputError, match=f"a.conllu.{suffix}: the file is truncated"):
        mined(path)
    path.write_bytes(CLEAN.encode())
    with pytest.raises(InputError, match=f"a.conllu.{suffix}: it cannot be read"):
        mined(path)


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 8), ("utf-16", 1)])
def test_other_encodings_are_refused(mined, encoding, line):
    with pytest.raises(InputError, match=f"text.conllu, line {line}: this is not UTF-8"):
        mined(CLEAN.replace("bol", "pâté").encode(encoding))


def test_bare_carriage_returns_are_refused(mined):
    with pytest.raises(InputError, match="carriage return"):
        mined(CLEAN.replace("\n", "\r"))


def test_a_sentence_without_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_SENTENCE", 1000)
    (path := tmp_path / "a.conllu").write_bytes(b"mot\n" * 1000)
    with pytest.raises(InputError, match="no sentence ends"):
        list(reading.conllu_blocks(path, 100))


def test_it_reads_a_treebank_as_the_conllu_package_does(shared, lexicon):
    content = (shared / "data/ud-gsd/fr_gsd-ud-test.conllu").read_bytes()
    tokens, sentences = read(content, lexicon), conllu.parse(content.decode())
    words = [word for sentence in sentences for word in sentence if isinstance(word["id"], int)]
    assert tokens.number[tokens.head[:-1]].tolist() == [word["head"] for word in words]
    assert [tokens.label.at(n) for n in range(tokens.nobody)] == [word["deprel"] for word in words]
    assert tokens.texts.to_pylist() == [sentence.metadata["text"] for sentence in sentences]


PIECES = st.sampled_from([b"", b"\t", b"\n", b"\n\n", b"\r", b"#", b"-", b".", b"0", b"7", b"\xe9"])


@given(st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 30), PIECES), max_size=12))
def test_damage_gives_a_clear_error_or_consistent_counts(lexicon, edits):
    content = bytearray(SAMPLE_CORPUS.read_bytes()[:4000])
    for start, length, piece in edits:
        content[start : start + length] = piece
    try:
        block = reading.Block(Path("a.conllu"), 1, bytes(content))
        counts, sentences, summary, _ = Miner(lexicon, "").mine_block(True, block)
    except InputError as error:
        assert "not UTF-8" in str(error)
    else:
        sentences.validate(full=True)
        assert summary.tokens <= content.count(b"\n") + 1
        assert (counts.flagged <= counts.count).all()


def test_the_loops_read_alike_compiled_and_not(lexicon, monkeypatch):
    def columns():
        tokens = read(SAMPLE_CORPUS.read_bytes()[:6000].rpartition(b"\t")[0], lexicon)
        numbers = tokens.head, tokens.line, tokens.lemma.codes, tokens.text_hashes
        return [column.tolist() for column in numbers], tokens.texts, tokens.faults

    compiled = columns()
    monkeypatch.setattr(scanner, "loops", lambda size: scanner.INTERPRETED)
    assert columns() == compiled


def plus(text, columns):
    """The same sentences in CoNLL-U Plus. A column outside the standard holds a star."""

    def line(row):
        cells = dict(zip(STANDARD, row.split("\t"), strict=False))
        return "\t".join(cells.get(name, "*") for name in columns) if "\t" in row else row

    return f"# global.columns = {' '.join(columns)}\n" + "\n".join(map(line, text.split("\n")))


@given(st.permutations([*STANDARD, "PARSEME:MWE"]), st.sets(st.sampled_from(["XPOS", "MISC"])))
def test_conllu_plus_is_read_by_its_columns(lexicon, tmp_path_factory, order, absent):
    text = plus(CLEAN, [name for name in order if name not in absent]).replace("\n", "\r\n")
    (path := tmp_path_factory.getbasetemp() / "a.cupt").write_bytes(text.encode("utf-8-sig"))
    (block,) = reading.conllu_blocks(path)
    tokens, clean = Tokens(block, unpack(lexicon), gold=True), read(CLEAN.encode(), lexicon)
    assert (tokens.head.tolist(), tokens.texts) == (clean.head.tolist(), clean.texts)
    assert [tokens.lemma.at(n) for n in (0, 5)] == ["vider", "bol"]
    assert tokens.line[:-1].tolist() == (clean.line[:-1] + 1).tolist()


def test_columns_hold_across_blocks_until_they_are_declared_again(mined, lexicon, tmp_path):
    joined = plus(CLEAN * 3, [*STANDARD, "MWE"]) + plus(CLEAN, STANDARD[::-1])
    (path := tmp_path / "a.cupt").write_bytes(joined.encode())
    assert rows(mined(path)) == rows(mined(CLEAN * 4))
    blocks = [Tokens(block, unpack(lexicon)) for block in reading.conllu_blocks(path, 150)]
    words = [n for n, line in enumerate(joined.split("\n"), 1) if "\t" in line]
    assert [line for tokens in blocks for line in tokens.line[:-1]] == words


def test_faults_of_conllu_plus_are_named(mined):
    with pytest.raises(InputError, match=r"line 1: global\.columns lacks HEAD, DEPREL"):
        mined(plus(CLEAN, ["ID", "FORM", "UPOS"]))
    mined(plus(CLEAN * 2, [*STANDARD, "MWE"]).replace("\t*", "", 1), tally=(tally := Tally()))
    assert "line 3: a line does not have" in tally.warnings[0]


@pytest.mark.parametrize(
    ("sentence", "scheme"),
    [
        ("Il/PRON/2/subj vide/VERB/0/root tout/PRON/2/comp:obj@x", r"SUD.*'subj', 'comp'"),
        ("Il/CL/2/suj vide/V/0/root tout/PRO/2/obj", "French Treebank.*'suj'"),
        ("Il/PRON/2/nsubj vide/VERB/0/root tout/PRON/2/dobj", "version 1 of UD.*'dobj'"),
        ("Il/PRP/2/SBJ vide/VBZ/0/root", "an unknown scheme.*'SBJ'"),
    ],
)
def test_trees_in_another_scheme_are_refused_by_name(mined, sentence, scheme):
    with pytest.raises(InputError, match=f"text.conllu: these trees follow .*{scheme}"):
        mined(tree(sentence))


def test_a_stray_label_is_only_counted(mined):
    tables = mined(CLEAN * 20 + SECOND.replace("det", "subj"), tally=(tally := Tally()))
    assert "laver obj bol" in triples(tables)
    assert [(c.number, c.examples) for c in tally.counts if c.set_aside] == [(1, ["subj"])]
