import pytest

from treille.errors import InputError
from treille.pipeline.settings import read_settings


def read(folder, text):
    (folder / "treille.toml").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_settings(folder / "treille.toml")


@pytest.mark.parametrize(
    "text",
    [
        "[verbs]\nthreshold = 0.6\n",
        "\ufeffformat = 1\r\n\r\n[Verbs]\r\n  Threshold=0.6 # stricter",
        "verbs.threshold = 0.6\r",
    ],
)
def test_settings_read_the_same_however_they_were_saved(tmp_path, text):
    assert read(tmp_path, text) == {"verbs": {"threshold": 0.6}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[verb]\n", r"line 2: there is no section \[verb\].*verbs"),
        ("[verbs]\n\ntreshold = 0.6\n", "line 3: .*treshold"),
        ("[verbs]\nthreshold = 60\n", "line 2: .*<= 1"),
        ("[verbs]\nthreshold = 0,6\n", "line 2: .*decimal point, not a comma"),
        ("[artifacts.vêtements]\n", "line 1: .*accent"),
        ('[build]\ncorpus = "C:\\Users"\n', "line 2: .*backslashes"),
        ("[artifacts.x]\nseeds = [“lit”]\n", "line 2.*straight quotes"),
        ("[verbs]\n[Verbs]\n", "given twice"),
        ("format = 2\n", "Upgrade Treille"),
        ("# réglages\n".encode("cp1252"), "line 1: this is not UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
