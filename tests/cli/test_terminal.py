"""What every command does in an unfriendly terminal."""

import os
import subprocess
import sys

import pytest

import treille


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe otherwise")
def test_a_closed_pipe_gets_no_message(sample_home):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "treille", "diff", sample_home, sample_home]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=buffered)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere paths are always UTF-8")
def test_a_home_that_the_locale_cannot_name_gets_one_message(cli):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = cli("show", "donner", "--home", "thèse", env=ascii_only)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "PYTHONUTF8=1" in done.stderr


def test_the_version_is_printed(cli):
    assert cli("--version").stdout == f"treille {treille.__version__}\n"
