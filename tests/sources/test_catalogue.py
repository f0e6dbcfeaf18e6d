import json
from collections import Counter
from urllib.parse import urlsplit

import pytest

from treille.errors import TreilleError
from treille.sources.catalogue import CATALOGUE, choose


@pytest.mark.parametrize("source", [s for s in CATALOGUE.values() if s.url], ids=lambda s: s.name)
def test_urls_and_checksums_are_those_of_the_mirror(shared, source):
    files = json.loads((shared / "data" / source.name / "SOURCE.json").read_bytes())["files"]
    assert source.checksums and source.archives.keys() <= source.checksums.keys()
    for name, sha256 in source.checksums.items():
        request = source.download_of(name)
        assert (request.url, sha256) == (files[name]["url"], files[name]["sha256"])
        if sha512 := files[name].get("archive_sha512"):
            assert request.digest == f"sha512:{sha512}"


def test_the_archive_of_a_source_is_that_of_its_commit():
    commit = "f83aee354ec199096480759751788e662bb8990e"
    url = f"https://github.com/aymara/verbenet-editor/archive/{commit}.tar.gz"
    assert CATALOGUE["ladl"].whole().url == url
    assert all(s.whole().url.endswith(".tar.gz") for s in CATALOGUE.values() if s.commit_archive)


def test_all_the_sources_take_under_fifty_requests_to_any_host():
    hosts = Counter(
        urlsplit(request.url).hostname
        for source in CATALOGUE.values()
        for request in (
            [source.whole()] if source.commit_archive else map(source.download_of, source.checksums)
        )
    )
    assert hosts.total() > len(CATALOGUE)
    assert max(hosts.values()) < 50


def test_no_gpl_or_non_commercial_data_enters_a_default_build():
    licences = [CATALOGUE[name].licence for name in choose([], [], [])]
    assert len(licences) == 22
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
