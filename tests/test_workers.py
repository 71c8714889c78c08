import signal
import time

import psutil

from kw2v.workers import Processes


def test_leaving_early_stops_busy_workers_without_a_traceback(monkeypatch):
    failures = []
    monkeypatch.setattr("threading.excepthook", failures.append)
    with Processes(2) as pool:
        worker = psutil.Process(pool.submit(lambda: psutil.Process().pid).result())
        for _ in range(20):
            pool.submit(time.sleep, 1000)
    assert not failures
    assert not worker.is_running()


def test_a_worker_gets_no_chance_to_run_shutdown_hooks(tmp_path):
    # Java's hooks, beside Python's own exit, end in a flood of segmentation faults.
    with Processes(1) as pool:
        marker = tmp_path / "hooks ran"
        pool.submit(lambda: bool(signal.signal(signal.SIGTERM, lambda *_: marker.touch()))).result()
    assert not marker.exists()
