import pytest

from treille.core.stage import Inputs
from treille.core.tally import Tally
from treille.errors import InputError
from treille.sources import core


@pytest.fixture
def read(sample_tables, tmp_path):
    def read(text):
        (tmp_path / "words.csv").write_text(text, encoding="utf-8")
        return core.read(Inputs(sample_tables.tables, {"core": tmp_path}), Tally())["core_synsets"]

    return read


def test_synsets_are_ranked_as_written(read):
    synsets = read('Word;Synsets;Not\r\navocat;"10249950-N, 07764847-n";02909870-n\r\n')
    assert synsets[["synset", "rank"]].to_numpy().tolist() == [
        ["10249950-n", 1],
        ["07764847-n", 2],
        ["02909870-n", core.DENIED],
    ]


def test_a_slip_names_its_line(read):
    with pytest.raises(InputError, match=r"line 2.*'1024995-n' is no synset"):
        read("word,synsets\navocat,1024995-n\n")
