"""The examples of the manual run beside the sample build, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
EXAMPLE = re.compile(r"^```(python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def script(text):
    """One program for a page, so that an example may use what an earlier one made."""
    shell = "import subprocess; subprocess.run(['bash', '-eo', 'pipefail', '-c', {!r}], check=True)"
    return "\n".join(
        code if language == "python" else shell.format(code)
        for language, code in EXAMPLE.findall(text)
    )


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if script(text)])
def test_the_examples_run(page, sample_home, tmp_path):
    shutil.copytree(sample_home, tmp_path / "treille-home")
    env = {name: value for name, value in os.environ.items() if name != "TREILLE_HOME"}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    command = [sys.executable, "-c", script(PAGES[page])]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)]*\)", EXAMPLE.sub("", PAGES[page]))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []
