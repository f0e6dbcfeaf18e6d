"""Tables and diagrams, from Python and from the command line."""

import subprocess
import sys
from itertools import combinations

import pandas as pd
import pytest
from lxml import etree

from support.contexts import contranominal, random_context
from treille import fca
from treille.errors import TreilleError
from treille.fca import tables
from treille.fca.diagram import hasse_diagram

SVG = {"svg": "http://www.w3.org/2000/svg"}
BIRDS = ",flies,swims,feathers\nduck,X,X,X\npenguin,,X,X\nsparrow,X,,X\nbat,X,,\n"


@pytest.fixture
def birds(tmp_path):
    (tmp_path / "birds.csv").write_text(BIRDS, encoding="utf-8")
    return tmp_path / "birds.csv"


@pytest.mark.parametrize("suffix", fca.TABLE_SUFFIXES)
def test_a_table_reads_back(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(tables, "BATCH", 3)
    monkeypatch.setattr(tables, "ROW_GROUP", 7)
    lattice, path = fca.Lattice(random_context(20, 6, 0.5)), tmp_path / f"out{suffix}"
    fca.write_concepts(lattice, path, extents=True)
    expected = lattice.table(extents=True)
    if suffix == ".parquet":
        found = pd.read_parquet(path)
    else:
        found = pd.read_csv(path, sep=tables.SEPARATORS[suffix], keep_default_na=False)
        expected[["intent", "extent"]] = expected[["intent", "extent"]].map("; ".join)
    pd.testing.assert_frame_equal(found, expected, rtol=1e-13, atol=0)


@pytest.mark.parametrize("suffix", fca.TABLE_SUFFIXES + fca.DIAGRAM_SUFFIXES)
def test_an_empty_result_is_written(tmp_path, suffix):
    lattice, path = fca.Lattice(contranominal(2), min_support=9), tmp_path / f"out{suffix}"
    if suffix in fca.DIAGRAM_SUFFIXES:
        fca.write_diagram(lattice, path)
        assert "<title>" not in path.read_text("utf-8") and "label" not in path.read_text("utf-8")
        return
    read = pd.read_parquet if suffix == ".parquet" else pd.read_csv
    fca.write_rules(fca.implications(lattice.context), path)
    assert read(path).empty
    for write in (fca.write_concepts, fca.write_covers):
        write(lattice, path)
        assert read(path).empty


def test_names_stay_text(tmp_path):
    name = '=1+<b>"a",\x01&\\N'
    lattice = fca.Lattice(fca.Context([[1]], ["é"], [name]))
    fca.write_concepts(lattice, tmp_path / "a.csv")
    assert pd.read_csv(tmp_path / "a.csv").intent[0] == f"'{name}"
    fca.write_diagram(lattice, tmp_path / "a.svg")
    texts = etree.parse(tmp_path / "a.svg").xpath("//svg:text/text()", namespaces=SVG)
    assert texts == [name.replace("\x01", " "), "1", "é"]
    fca.write_diagram(lattice, tmp_path / "a.dot")
    assert r"=1+&lt;b&gt;&quot;a&quot;, &amp;\\N" in (tmp_path / "a.dot").read_text("utf-8")


def test_a_diagram_has_the_covers_and_each_label_once(tmp_path):
    lattice = fca.Lattice(random_context(14, 7, 0.45))
    nodes, edges = hasse_diagram(lattice)
    drawn = [[nodes[lower].concept, nodes[upper].concept] for upper, lower in edges]
    assert sorted(drawn) == sorted(lattice.covers.tolist())
    assert sorted((name, node.concept) for node in nodes for name in node.attributes) == [
        (name, lattice.find([name])) for name in lattice.context.attributes
    ]
    assert sorted(name for node in nodes for name in node.objects) == sorted(map(str, range(14)))

    fca.write_diagram(lattice, tmp_path / "a.svg")
    boxes = []
    for group in etree.parse(tmp_path / "a.svg").xpath("//svg:g", namespaces=SVG):
        x, y = map(float, group.get("transform").removeprefix("translate(")[:-1].split())
        width, height = (float(group[1].get(side)) for side in ("width", "height"))
        boxes.append((x - width / 2, y, x + width / 2, y + height))
    assert all(boxes[upper][3] < boxes[lower][1] for upper, lower in edges)
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_a_large_diagram_is_refused(tmp_path):
    with pytest.raises(TreilleError, match="--around"):
        fca.write_diagram(fca.Lattice(contranominal(9)), tmp_path / "a.svg")


def test_the_command_writes_every_output(cli, birds, tmp_path):
    outputs = "--out a.csv --out a.dot --covers c.csv --rules r.csv --implications i.csv"
    done = cli("lattice", birds, *outputs.split(), "--around", "swims", "--extents", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")
    assert "4 objects, 3 attributes, 6 concepts" in done.stderr
    extents = pd.read_csv(tmp_path / "a.csv").extent
    assert sorted(extents) == ["duck", "duck; penguin", "duck; penguin; sparrow"]
    assert (tmp_path / "a.dot").read_text("utf-8").count(" -- ") == 2
    assert len(pd.read_csv(tmp_path / "c.csv")) == 7
    for name in ("r.csv", "i.csv"):
        assert pd.read_csv(tmp_path / name).to_numpy()[:, :3].tolist() == [["swims", "feathers", 2]]


def test_the_command_shows_the_best_concepts(cli, birds):
    done = cli("lattice", birds, "--min-support", "75%", "--top", "1", "--weight", "stability=0")
    summary, _, best = done.stdout.splitlines()
    assert summary.endswith(" 3 concepts") and best.endswith("flies")


@pytest.mark.parametrize(
    "options, message",
    [
        ("--out birds.csv", "would replace the input"),
        ("--covers a.svg", ".parquet"),
        ("--min-support 0.1", "--min-support"),
        ("--weight lift=1", "--weight"),
        ("--max-concepts 5", "limit of 5"),
    ],
)
def test_the_command_explains_a_refusal(cli, birds, options, message):
    done = cli("lattice", birds, *options.split(), cwd=birds.parent)
    assert done.returncode and message in done.stderr and "Traceback" not in done.stderr
    assert birds.read_text("utf-8") == BIRDS


def imports(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "treille", *arguments]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def test_heavy_libraries_load_only_when_needed(birds):
    assert "numba" not in imports("--help")
    command = "lattice", birds, "--out", birds.with_name("a.csv")
    imports(*command)  # it may have to compile
    assert imports(*command) & {"numba", "pandas", "scipy.linalg"} == {"numba"}


def test_compiling_is_announced_once_and_needs_no_special_instructions(tmp_path, monkeypatch):
    script = (
        "import logging, numpy; from treille import fca; logging.basicConfig(level='INFO');"
        "matrix = numpy.random.default_rng(0).random((300, 12)) < 0.4;"
        "print(fca.Lattice(fca.Context(matrix)).support.tolist())"
    )
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    first, second = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
        for _ in range(2)
    )
    monkeypatch.undo()
    assert (first.stderr.count("Compiling"), second.stderr) == (1, "")
    assert first.stdout.strip() == str(fca.Lattice(random_context(300, 12, 0.4)).support.tolist())
