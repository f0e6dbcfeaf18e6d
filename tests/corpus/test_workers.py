import socket
from functools import partial

import pytest
from distributed import LocalCluster

from support.corpus import SAMPLE_CORPUS, rows
from treille.corpus import tables, workers
from treille.corpus.mining import Miner
from treille.errors import TreilleError


def test_a_cluster_that_loses_a_worker_gives_the_same_tables(
    french_model, mined, tmp_path, monkeypatch
):
    (text := tmp_path / "text.txt").write_bytes("Le maçon répare un mur.".encode())
    expected = rows(mined(SAMPLE_CORPUS, text))
    monkeypatch.setattr(tables, "Miner", partial(Miner, block_size=2000))
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        nanny, killed_at = cluster.workers[0], []
        victim = nanny.process.process

        def kill_midway(share_done):
            if share_done > 0.3 and not killed_at:
                killed_at.append(share_done)
                cluster.sync(victim.kill)

        found = mined(
            SAMPLE_CORPUS, text, scheduler=cluster.scheduler_address, progress=kill_midway
        )
        assert killed_at[0] < 0.9
        assert victim.exitcode
    assert rows(found) == expected


def test_an_absent_scheduler_is_a_clear_error(mined, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_WITHIN", 0.2)
    with socket.socket() as ours:  # bound, so that nothing else is reached, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(TreilleError, match="No Dask scheduler answers"):
            mined(SAMPLE_CORPUS, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
