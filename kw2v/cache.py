"""Folders in the cache: written by one process at a time, and used only while they are whole."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from kw2v.console import log
from kw2v.storage import file_digest, read_json, replacing_folder, write_json

_DIGESTS = "digests.json"


def keep_folder(folder: Path, write: Callable[[Path, Path], None], waiting_note: str = "") -> None:
    """Call `write(draft, work folder)`, unless `folder` is there and whole.

    The work folder outlives a run that is killed, so the next can go on from what is in it.
    """
    work = folder.with_suffix(".work")
    folder.parent.mkdir(exist_ok=True)
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        if waiting_note:
            log.info(waiting_note)
        lock.acquire()
    try:
        if folder.exists():
            if not (damaged := damaged_file(folder)):
                return
            log.warning("The cache file %s is damaged; making it again.", damaged)
        work.mkdir(exist_ok=True)
        # Inside the work folder, a draft that a killed run leaves is cleared by the next.
        with replacing_folder(work / "finished") as draft:
            write(draft, work)
            write_json(draft / _DIGESTS, {each.name: file_digest(each) for each in draft.iterdir()})
        shutil.rmtree(folder, ignore_errors=True)
        (work / "finished").rename(folder)
        shutil.rmtree(work, ignore_errors=True)
    finally:
        lock.release()


def damaged_file(folder: Path) -> Path | None:
    try:
        digests = dict(read_json(folder / _DIGESTS))
    except (OSError, ValueError, TypeError):
        digests = {}
    for name, digest in digests.items():
        if not (folder / name).is_file() or file_digest(folder / name) != digest:
            return folder / name
    return None if digests else folder / _DIGESTS
