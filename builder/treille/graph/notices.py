"""The notices that the licences of WordNet and VerbNet require on every copy, modified or not.

Every build rests on both, so every export and every load carries both.
"""

from pathlib import Path

NOTICES = {
    source: (Path(__file__).parent / "data" / f"{source}-notice.txt").read_text(encoding="utf-8")
    for source in ("wordnet", "verbnet")
}
NOTICE = "\n".join(NOTICES.values())
