"""A file on disk or in a zip archive, as bytes, text or lines."""

import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from kw2v import decoding, storage
from kw2v.corpus.readers.reading import MAX_RECORD_CHARACTERS, too_long
from kw2v.errors import InputError

_FIRST_LINES = 1000
_ZIP_NAME_IS_UTF8 = 0x800


@dataclass(frozen=True)
class File:
    path: Path
    name: str
    is_named: bool
    """The user named this very file, so it must not be passed over."""
    given_encoding: str | None = None
    member: tuple[ZipFile, ZipInfo] | None = None

    @property
    def suffix(self) -> str:
        """The ending that tells the format, before that of any compression."""
        name = Path(self.name.lower())
        return (Path(name.stem) if name.suffix in decoding.COMPRESSIONS else name).suffix

    @property
    def is_plain(self) -> bool:
        return not self.member and self.path.suffix.lower() not in decoding.COMPRESSIONS

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            raw = stack.enter_context(self._open_member(*self.member)) if self.member else self.path
            stream = stack.enter_context(decoding.decompressed(raw, self.name))
            yield stream if self.is_plain else decoding.reporting_damage(stream, self.name)

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(decoding.ENCODING_SAMPLE_BYTES)

    @cached_property
    def encoding(self) -> str:
        return self.given_encoding or decoding.text_encoding(self.head)

    @cached_property
    def head_text(self) -> str:
        text = self.head.decode(self.encoding, "replace").replace("\ufeff", "")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def first_lines(self) -> list[str]:
        lines = self.head_text.split("\n", _FIRST_LINES)
        if len(self.head) == decoding.ENCODING_SAMPLE_BYTES and len(lines) < 10:
            return list(islice(self.lines(), 10))
        is_cut = len(lines) > _FIRST_LINES or len(self.head) == decoding.ENCODING_SAMPLE_BYTES
        return lines[:-1] if is_cut else lines

    def blocks(self) -> Iterator[str]:
        with self.open() as stream:
            yield from decoding.text_blocks(stream, self.name, self.encoding, " or give --encoding")

    def lines(self) -> Iterator[str]:
        """Lines without their ends."""
        return chain.from_iterable(self._line_lists())

    def members(self) -> Iterator["File"]:
        """The files of a zip archive, each readable until the last has been passed."""
        try:
            archive = ZipFile(self.path)
        except (BadZipFile, NotImplementedError, UnicodeDecodeError):
            raise self._damaged() from None
        with archive:
            named = {entry: _member_name(entry) for entry in archive.infolist()}
            for entry in sorted(named, key=named.__getitem__):
                if not entry.is_dir() and not storage.is_clutter(Path(named[entry])):
                    name = f"{self.name}/{named[entry]}"
                    yield replace(self, name=name, is_named=False, member=(archive, entry))

    def _line_lists(self) -> Iterator[list[str]]:
        unfinished: list[str] = []
        count = 0
        for block in self.blocks():
            lines = block.split("\n")
            unfinished.append(lines[0])
            if sum(map(len, unfinished)) > MAX_RECORD_CHARACTERS:
                raise too_long(f"{self.name}, line {count + 1}")
            if len(lines) > 1:
                lines[0] = "".join(unfinished)
                unfinished = [lines.pop()]
                count += len(lines)
                yield lines
        if last := "".join(unfinished):
            yield [last]

    def _open_member(self, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
        try:
            return archive.open(entry)
        except (BadZipFile, OSError, UnicodeDecodeError):
            raise self._damaged() from None
        except RuntimeError:
            raise InputError(
                f"{self.name} has a password or an unusual compression: unpack the archive first."
            ) from None

    def _damaged(self) -> InputError:
        return InputError(
            f"{self.name} is a cut-off or damaged archive: download or copy it again."
        )


def _member_name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _ZIP_NAME_IS_UTF8:
        # zipfile assumes cp437, but Korean Windows writes cp949, and macOS UTF-8.
        raw = name.encode("cp437", "replace")
        name = (
            name
            if "?" in raw.decode("cp437")
            else raw.decode(decoding.text_encoding(raw), "replace")
        )
    return unicodedata.normalize("NFC", name)
