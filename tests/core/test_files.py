import gzip
import os

import pytest

from treille.core.files import find, read_text, read_xml, replacing
from treille.errors import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def test_text_is_the_same_however_it_was_saved(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress("\ufeff<a>pe\u0301cher\r\n</a>".encode()))
    assert read_text(tmp_path / "a.gz") == "<a>pécher\n</a>"
    assert read_xml(tmp_path / "a.gz").tag == "a"


@pytest.mark.parametrize("content", [b"plain", gzip.compress(b"some text")[:-9]])
def test_a_damaged_gzip_file_is_named(tmp_path, content):
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.gz: this is not a whole .gz file"):
        read_text(tmp_path / "a.gz")


def test_an_editors_hidden_copy_is_not_read(tmp_path):
    folder = tmp_path / ".data"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("verbs.tsv", ".ipynb_checkpoints/verbs-checkpoint.tsv"):
        (folder / name).touch()
    assert find(folder, "*.tsv") == [folder / "verbs.tsv"]


@posix
def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    target, link = tmp_path / "versioned.tsv", tmp_path / "decisions.tsv"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as draft:
        draft.write_bytes(b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)


@posix
def test_a_pipe_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a file"), replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()
