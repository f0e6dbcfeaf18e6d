import runpy
from pathlib import Path

from treille.graph.schema import LINKS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_pages_are_in_step():
    for page, text in runpy.run_path(DOCS / "reference.py")["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "run: python docs/reference.py"


def test_every_property_of_a_scored_link_is_explained():
    page = (DOCS / "schema.md").read_text(encoding="utf-8")
    for name in LINKS["IN_ARTIFACT_CLASS"].properties:
        assert f"\n| `{name}` |" in page
