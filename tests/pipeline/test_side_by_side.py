"""Stages in several processes: the plan that orders them, and what comes back from a worker."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import nullcontext
from functools import partial

import psutil
import pytest

import treille
from support.jobs import die, halfway, meet, refuse
from treille.core.progress import QUIET, Progress
from treille.errors import InputError
from treille.pipeline import plan
from treille.pipeline.crew import Crew
from treille.pipeline.run import ORDER
from treille.pipeline.stages import STORING


def test_each_stage_is_planned_and_waits_only_for_earlier_ones():
    names = [*ORDER, *(step.name for step in STORING)]
    assert sorted(plan.PLAN) == sorted(names)
    for place, name in enumerate(names):
        assert plan.awaited(name) <= set(names[:place])


@pytest.mark.parametrize(
    ("stage", "forgotten", "message"),
    [
        ("grids", "verbenet", "table 'verb.*plan.py"),
        # It would go on quietly, with an earlier version of the nominalizations.
        ("graph", "noun_mappings", "graph reads .* must come after"),
    ],
)
def test_a_read_that_the_plan_lacks_fails(
    sample_home, tmp_path, monkeypatch, stage, forgotten, message
):
    home = shutil.copytree(sample_home, tmp_path / "home")
    planned = plan.awaited

    def awaited(name):
        return planned(name) - {forgotten} if name == stage else planned(name)

    monkeypatch.setattr("treille.pipeline.run.awaited", awaited)
    with pytest.raises((treille.TreilleError, ValueError), match=message):
        treille.build(home, sample=True)


def test_two_jobs_run_at_once(tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    with Crew(2, QUIET) as crew:
        crew.start("a", "a", partial(meet, a, b))
        crew.start("b", "b", partial(meet, b, a))
        assert crew.full
        assert dict([crew.next_result(), crew.next_result()]) == {"a": "a", "b": "b"}


def test_progress_messages_and_errors_come_back_and_no_worker_stays(caplog):
    class Shares(Progress):
        def task(self, activity):
            return nullcontext(shares.append)

    shares = []
    with Crew(1, Shares()) as crew:
        crew.start("halfway", "halfway", halfway)
        _, worker = crew.next_result()
        assert (shares, caplog.messages) == ([0.5], ["3 concepts"])
        crew.start("refuse", "refuse", refuse)
        with pytest.raises(InputError) as raised:
            crew.next_result()
    assert str(raised.value) == "mine.tsv, line 7: mend it."
    assert not psutil.pid_exists(worker)


def test_a_worker_that_dies_gives_the_next_step():
    with Crew(1, QUIET) as crew:
        crew.start("Reading", "Reading", die)
        with pytest.raises(treille.TreilleError, match=r"Reading.*--workers 1"):
            crew.next_result()


# It has no `if __name__ == "__main__"`, as users' scripts seldom do.
SCRIPT = """
import contextlib, jobs
from treille.core.progress import QUIET
from treille.pipeline.crew import Crew
with contextlib.suppress(KeyboardInterrupt), Crew(1, QUIET) as crew:
    crew.start("long", "long", jobs.long)
    crew.next_result()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("interrupt", [True, False], ids=["Ctrl-C", "kill"])
def test_workers_end_with_their_parent(tmp_path, interrupt):
    (tmp_path / "jobs.py").write_text(
        "import time\ndef long(advance):\n    print('at work', flush=True)\n    time.sleep(600)\n"
    )
    (tmp_path / "script.py").write_text(SCRIPT)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, tmp_path / "script.py"]
    with subprocess.Popen(command, start_new_session=True, **pipes) as parent:
        assert parent.stdout.readline() == "at work\n"
        os.killpg(parent.pid, signal.SIGINT) if interrupt else parent.kill()
        # The pipes close only once every process that holds them has ended.
        assert parent.communicate(timeout=60) == ("", "")
