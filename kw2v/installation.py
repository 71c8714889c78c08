"""What this machine has."""

import platform
from importlib.metadata import PackageNotFoundError, requires, version
from typing import Any

from packaging.requirements import Requirement

from kw2v.errors import install_line
from kw2v.storage import cache_folder
from kw2v.version import VERSION
from kw2v.workers import worker_count

_LIBRARIES = ("gensim", "numba", "numpy", "mecab-ko", "konlpy", "soynlp")


def describe_installation() -> dict[str, Any]:
    """Versions, cores, which extras are installed, and the cache with its size."""
    cache = cache_folder()
    size = sum(path.stat().st_size for path in cache.rglob("*") if path.is_file())
    return {
        "kw2v": VERSION,
        "python": platform.python_version(),
        "cores": worker_count(None),
        "libraries": {name: version(name) for name in _LIBRARIES},
        "extras": _extras(),
        "cache": {
            "folder": str(cache),
            "size": f"{size / 1e6:,.1f} MB",
            "to clear it": "delete that folder; saved models do not need it",
        },
    }


def _extras() -> dict[str, str]:
    found = {}
    for requirement in map(Requirement, requires("kw2v") or ()):
        extra = str(requirement.marker or "").partition('extra == "')[2].rstrip('"')
        if extra not in ("", "dev") and requirement.name != "kw2v":
            try:
                found[requirement.name] = version(requirement.name)
            except PackageNotFoundError:
                found[requirement.name] = f"not installed; {install_line(extra)}"
    return found
