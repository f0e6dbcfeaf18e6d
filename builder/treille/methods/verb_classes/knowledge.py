"""What the classifier knows of words, from a file that a linguist can edit."""

import tomllib
from pathlib import Path

from treille.core.files import read_text

WORDS = tomllib.loads(read_text(Path(__file__).parent / "data" / "words.toml"))
