"""Public corpora and test sets by name: fetched once, checked, and kept."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kw2v.console import log, progress
from kw2v.errors import InputError, Kw2vError
from kw2v.storage import StrPath, cache_folder
from kw2v.version import VERSION

_GITHUB = "https://raw.githubusercontent.com/"
_KOR2VEC = _GITHUB + "dongjun-Lee/kor2vec/2a2184dba3ae4f102ca81751529d6e7b739d893e/test_dataset/"
_PARK = _GITHUB + "SungjoonPark/KoreanWordVectors/7a815fa9ea63c940249ed9dedac0e6a97d61e8c6/"
_KOR2VEC_CREDIT = ("https://github.com/dongjun-Lee/kor2vec", "MIT")
_PARK_CREDIT = (
    "https://github.com/SungjoonPark/KoreanWordVectors",
    "none stated; cite Park, Byun, Baek, Cho and Oh, ACL 2018",
)
_TIMEOUT_SECONDS = 30
_WEB_PAGE = re.compile(rb"\W*(?:!doctype html|html)", re.IGNORECASE)


class DownloadError(Kw2vError, ConnectionError):
    """A public file could not be fetched whole."""


@dataclass(frozen=True)
class Dataset:
    description: str
    source: str
    licence: str
    address: str
    """The folder on the web that holds the files."""
    files: dict[str, str | None]
    """Each file's SHA-256, where one is known. A corpus lists its training text first."""


CORPORA = {
    "nsmc": Dataset(
        "Naver movie reviews, 150,000 to train and 50,000 to test (20 MB)",
        "https://github.com/e9t/nsmc",
        "CC0",
        _GITHUB + "e9t/nsmc/cc0670e872d4ac27bfe36c87456783004b39ef6c/",
        {
            "ratings_train.txt": "e03b7d14e9e41be8d464a28057cd25d7396c53e67aa7fd5f7e552c59b0ee2940",
            "ratings_test.txt": "8ac9f64052f11dbf6ae0acb5e038f03d90a76f0eda7820cfb3a92d02edfcebda",
        },
    ),
    "naver-shopping": Dataset(
        "Naver shopping reviews with their stars",
        "https://github.com/bab2min/corpus",
        "public domain",
        _GITHUB + "bab2min/corpus/62f3097b6c6974cecda5571f2cd2b64aa3b7f01e/sentiment/",
        {"naver_shopping.txt": None},
    ),
    "kowiki": Dataset(
        "The latest dump of the Korean Wikipedia (about 1.3 GB)",
        "https://dumps.wikimedia.org/kowiki/",
        "CC BY-SA",
        "https://dumps.wikimedia.org/kowiki/latest/",
        {"kowiki-latest-pages-articles.xml.bz2": None},
    ),
}
TEST_SETS = {
    "kor2vec-semantic": Dataset(
        "420 semantic analogies",
        *_KOR2VEC_CREDIT,
        _KOR2VEC,
        {
            "kor_analogy_semantic.txt": (
                "4be939f206762d89aa14d8de480de1aa8b63a70616506e61b1f408b5b8df5582"
            )
        },
    ),
    "kor2vec-syntactic": Dataset(
        "840 syntactic analogies",
        *_KOR2VEC_CREDIT,
        _KOR2VEC,
        {
            "kor_analogy_syntactic.txt": (
                "17748144de2a3f287f8ceef603ffe869b7ba88524914a12e18b22f9e608e7d2f"
            )
        },
    ),
    "kor2vec-ws353": Dataset(
        "323 word pairs with similarity scores",
        *_KOR2VEC_CREDIT,
        _KOR2VEC,
        {"kor_ws353.csv": "a1cb9f176d8fdef8aa05b424b993579b24480c310287c61315e34423c6521ecc"},
    ),
    "park-analogy": Dataset(
        "10,000 semantic and syntactic analogies",
        *_PARK_CREDIT,
        _PARK,
        {
            "word_analogy_korean.txt": (
                "b6dea84dda708883948de3b5922604acbe8fe71ed137c005c5b58b2cccbe4e96"
            )
        },
    ),
    "park-ws353": Dataset(
        "353 word pairs rated by 14 native speakers",
        *_PARK_CREDIT,
        _PARK,
        {"WS353_korean.csv": "1a2d9048dfde1a63e864c59f292db42ebe62b63469900d08bb87b074cc96306e"},
    ),
}


def download(name: str, folder: StrPath | None = None) -> list[Path]:
    """The files of a public corpus or test set, fetched unless they are already there.

    They go into `folder`, or else under the cache folder, where `train` and `evaluate` look.
    """
    dataset = _announced(name)
    return [_fetched(dataset, file, folder) for file in dataset.files]


def corpus_files(name: str) -> list[Path]:
    """What training on a corpus's name reads: never its test file."""
    dataset = _announced(name)
    return [_fetched(dataset, next(iter(dataset.files)), None)]


def _announced(name: str) -> Dataset:
    datasets = CORPORA | TEST_SETS
    if name not in datasets:
        raise InputError(f"There is no download named {name}: choose from {', '.join(datasets)}.")
    dataset = datasets[name]
    log.info("%s is from %s. Licence: %s.", name, dataset.source, dataset.licence)
    return dataset


def _fetched(dataset: Dataset, file: str, folder: StrPath | None) -> Path:
    import pooch
    import requests

    home = cache_folder() / "downloads" if folder is None else Path(folder).expanduser().resolve()
    path, checksum = home / file, dataset.files[file]
    if path.exists():
        if checksum is None or pooch.file_hash(str(path)) == checksum:
            return path
        if folder is not None:
            raise InputError(f"{path} is not the published file: move it, or give another folder.")
        log.warning("%s is not the published file; downloading it again.", path)

    mirror = os.environ.get("KW2V_MIRROR")
    address = (mirror.rstrip("/") + "/" if mirror else dataset.address) + file
    log.info("Downloading %s", address)
    home.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(address, checksum, file, home, downloader=_save)
    except (requests.RequestException, ValueError) as error:
        raise DownloadError(
            f"Could not download {address} ({_cause(error)}): try again, or get "
            f"{dataset.address + file} in a browser and save it as {path}"
        ) from error
    return path


def _save(address: str, draft: str, _pooch: Any) -> None:
    import requests

    # Wikimedia refuses clients that do not name themselves.
    headers = {"User-Agent": f"kw2v/{VERSION} (Korean word vector toolkit)"}
    with requests.get(address, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
        reply.raise_for_status()
        # A compressed reply states its size on the wire, not the file's.
        size = None if "Content-Encoding" in reply.headers else reply.headers.get("Content-Length")
        total = int(size) // 1000 if size else None
        with open(draft, "w+b") as file, progress("Downloading", "kB", total) as advance:
            for block in reply.iter_content(256_000):
                advance(file.write(block) // 1000)
            file.seek(0)
            # With no checksum, a network's sign-in page would be kept and trained on.
            if not (head := file.read(100)) or _WEB_PAGE.match(head):
                raise requests.HTTPError("the server sent an empty reply or a web page")


def _cause(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return str(error) if error.response is None else f"HTTP {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection broke part of the way"
    if isinstance(error, requests.exceptions.SSLError):
        return "the server's certificate is not trusted"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "no connection"
    return str(error) if isinstance(error, requests.RequestException) else "the checksum is wrong"
