"""A real Dask scheduler and two workers, on loopback."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import kw2v
from kw2v.corpus import shards


@pytest.fixture
def dask(tmp_path):
    file = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", str(file)]
    roles = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *common], cwd=tmp_path)
        for role in roles
    ]
    try:
        from distributed import Client

        with Client(scheduler_file=str(file), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads(file.read_bytes())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_cluster_gives_local_results_even_when_a_worker_is_killed(
    dask, kw2v_command, sentences, tmp_path, monkeypatch
):
    address, workers = dask
    file = tmp_path / "a.txt"
    file.write_text("\n".join(sentences * 5), encoding="utf-8")
    local = kw2v.Corpus.build(file)
    monkeypatch.setenv("KW2V_CACHE", str(tmp_path / "shared"))
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 10_000)

    def kill_one_midway():
        deadline = time.monotonic() + 60
        while len(list(tmp_path.glob("shared/corpora/*.work/[0-9]*.npz"))) < 10:
            assert time.monotonic() < deadline
            time.sleep(0.005)
        workers[0].kill()

    with ThreadPoolExecutor(1) as background:
        killing = background.submit(kill_one_midway)
        code, out, _ = kw2v_command("tokenize", file, "--scheduler", address)
        killing.result()
    remote = kw2v.Corpus.build(file)
    assert (code, out.splitlines()) == (0, [" ".join(tokens) for tokens in local])
    assert (remote.tokens.keys, remote.summary) == (local.tokens.keys, local.summary)
    assert np.array_equal(remote.tokens.ids, local.tokens.ids)

    settings = {"runs": 2, "sg": 1, "vector_size": 50, "epochs": 1, "workers": 1}
    plan = tmp_path / "plan.toml"
    plan.write_bytes(
        b'source = "a.txt"\n[fixed]\nepochs = 1\nvector_size = 50\n[grid]\nsg = [0, 1]'
    )
    with kw2v.connect(address) as executor:
        far = kw2v.stability(remote, "커피", executor=executor, **settings)
        results = kw2v.sweep(plan, tmp_path / "out", executor=executor)
    assert far.equals(kw2v.stability(local, "커피", **settings))
    assert [result.model.record["settings"]["sg"] for result in results] == [0, 1]
