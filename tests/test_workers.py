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
