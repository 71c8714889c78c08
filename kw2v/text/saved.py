"""A tokenizer as a JSON file, with probes that notice a changed analyzer."""

from pathlib import Path

from kw2v.console import log
from kw2v.errors import InputError, MissingDependencyError
from kw2v.storage import read_json, write_json
from kw2v.text.tokenizer import Tokenizer

_PROBES = (
    "추운 날 할머니께서 고양이와 한강 다리를 걸으셨다.",
    "진짜 재밌었어요ㅋㅋㅋㅋ 배우들 연기가 지루하지않음👍",
    "대한민국의 수도는 서울특별시이며 2020년 인구는 약 960만 명(KBS 보도)이었다.",
    "인공지능 연구소는 코로나19 백신과 스마트폰 배터리를 개발한다고 밝혔다.",
)


def write_tokenizer(tokenizer: Tokenizer, path: Path) -> None:
    probes = {} if tokenizer.needs_fit else {text: tokenizer(text) for text in _PROBES}
    saved = {"state": tokenizer.state(), "fingerprint": tokenizer.fingerprint}
    write_json(path, {**saved, "version": tokenizer.version, "probes": probes}, indent=1)


def read_tokenizer(path: Path) -> Tokenizer:
    try:
        saved = read_json(path)
        tokenizer = Tokenizer(**saved["state"])
        fingerprint, version, probes = saved["fingerprint"], saved["version"], saved["probes"]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a tokenizer that this kw2v reads ({error}).") from None
    try:
        # An unchanged Okt is not probed, since starting Java takes seconds.
        if tokenizer.adapter.starts_slowly and tokenizer.fingerprint == fingerprint:
            return tokenizer
        changed = [text for text, tokens in probes.items() if tokenizer(text) != tokens]
    except MissingDependencyError:
        # Keys can still be looked up, and the first analysis names what to install.
        return tokenizer
    if changed:
        log.warning(
            "%s was made with %s, and the analyzer here (%s) gives other tokens for %r. "
            "Raw text may miss its vectors: install that version, or train again.",
            *(path, version, tokenizer.version, changed[0]),
        )
    return tokenizer
