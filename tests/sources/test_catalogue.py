import json
from urllib.parse import quote

import pytest

from treille.errors import TreilleError
from treille.sources.catalogue import CATALOGUE, choose


@pytest.mark.parametrize("source", CATALOGUE.values(), ids=CATALOGUE)
def test_urls_and_checksums_are_those_of_the_mirror(shared, source):
    files = json.loads((shared / "data" / source.name / "SOURCE.json").read_bytes())["files"]
    wanted = {n: f for n, f in files.items() if f["url"] and not n.endswith(".pdf")}
    assert source.checksums == {name: file["sha256"] for name, file in wanted.items()}
    for name, file in wanted.items():
        served = source.archive["name"] if name == source.archive.get("member") else quote(name)
        assert source.elsewhere.get(name, source.url + served) == file["url"]


def test_no_gpl_or_non_commercial_data_enters_a_default_build():
    licences = [CATALOGUE[name].licence for name in choose([], [], [])]
    assert len(licences) == 18
    assert not [terms for terms in licences if terms.startswith("GPL") or "NC" in terms]


def test_sources_are_dropped_and_added_by_name_or_pattern():
    chosen = choose(["lexicon"], ["UD-*", "ladl", "dicovalence"], ["freedict"])
    assert {"lexicon", "freedict", "wolf"} <= set(chosen)
    assert not {"ud-gsd", "ud-pud", "ladl", "dicovalence"} & set(chosen)


@pytest.mark.parametrize(
    ("own", "without", "with_", "message"),
    [
        ([], ["wordnet"], [], "required"),
        ([], ["ladl", "dicovalence"], [], "needs a valency lexicon"),
        ([], [], ["verbaction"], "never enters a build"),
        (["rl-fr"], [], [], "never enters a build"),
        (["wolf"], ["wolf"], [], "both asked for and left out"),
        ([], [], ["lexicon"], "--source lexicon=PATH"),
        ([], ["verbnett"], [], "Did you mean 'verbnet'"),
    ],
)
def test_what_a_role_forbids_is_refused(own, without, with_, message):
    with pytest.raises(TreilleError, match=message):
        choose(own, without, with_)


def test_the_command_gives_each_source_its_state(cli, shared, tmp_path):
    def state(mirror):
        lines = cli("sources", "--mirror", mirror).stdout.splitlines()
        return next(line.split() for line in lines if line.startswith("wolf"))

    assert state(shared / "data") == ["wolf", "default", "1.0b", "CeCILL-C", "ready"]
    assert state(tmp_path)[-1] == "absent"
