import pytest

from treille.corpus.discovery import survey
from treille.errors import InputError


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()


def test_a_folder_gives_its_corpus_and_accounts_for_the_rest(tmp_path):
    corpus = ["a.conllu.xz", "b.CONLLU", "licence-de-pêche.txt", "raw/c.txt.gz"]
    others = ["raw/a.txt.xz", "LICENSE.txt", "readme.txt", "SOURCES.json"]
    make(tmp_path, *corpus, *others, ".git/d.txt", "._b.conllu")
    found = survey(tmp_path)
    assert found.files == [tmp_path / name for name in corpus]
    assert {
        reason: [file.name for file in files] for reason, files in found.passed_over.items()
    } == {
        "texts that have a CoNLL-U file of the same name": ["a.txt.xz"],
        "licences and readme files": ["LICENSE.txt", "readme.txt"],
        "files that are neither CoNLL-U nor .txt": ["SOURCES.json"],
    }
    assert survey(tmp_path / "raw").files == [tmp_path / "raw/a.txt.xz", tmp_path / "raw/c.txt.gz"]
    assert survey(tmp_path / "readme.txt").files == [tmp_path / "readme.txt"]


def test_a_link_back_to_the_folder_is_followed_once(tmp_path):
    make(tmp_path, "a.txt")
    (tmp_path / "loop").symlink_to(tmp_path, target_is_directory=True)
    assert survey(tmp_path).files == [tmp_path / "a.txt"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such file"), ("book.pdf", "does not give the format"), ("", "no file to read")],
)
def test_a_path_without_corpus_is_refused(tmp_path, name, message):
    make(tmp_path, "book.pdf")
    with pytest.raises(InputError, match=message):
        survey(tmp_path / name)


def test_the_shared_corpus_needs_no_parser(shared):
    assert survey(shared / "corpus").files == sorted((shared / "corpus").glob("*.conllu.xz"))
