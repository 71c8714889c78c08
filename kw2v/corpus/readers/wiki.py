"""Wikipedia: MediaWiki XML dumps, and the text files that wikiextractor makes of them."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO
from xml.etree import ElementTree

from kw2v.corpus.readers.wikitext import extracted_passages as extracted_passages
from kw2v.corpus.readers.wikitext import wikitext_passages
from kw2v.corpus.records import Record, Summary
from kw2v.errors import InputError

_DUMP_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*(?:<[?!][^>]*>\s*)*<mediawiki[\s>]")
_REDIRECT = re.compile(r"\s*#(?:redirect|넘겨주기)\s*+:?\s*\[\[", re.IGNORECASE)
_FILE_AND_CATEGORY_KEYS = ("6", "14")
_DOCUMENT_START = re.compile(r'\s*<doc id="[^"]*"[^>]* title="(.*)"')


def is_dump(head: bytes) -> bool:
    # Without its zero bytes, UTF-16 spells the root element as ASCII does.
    return bool(_DUMP_START.match(head[:4096].replace(b"\0", b"")))


def read_dump(stream: IO[bytes], name: str, summary: Summary) -> Iterator[Record]:
    """A record for each article, numbered by its place among all pages."""
    extract = partial(wikitext_passages)
    number = 0
    try:
        for prefix, part in _top_elements(stream):
            if part.tag == prefix + "siteinfo":
                spaces = part.iter(prefix + "namespace")
                names = (
                    s.text for s in spaces if s.text and s.get("key") in _FILE_AND_CATEGORY_KEYS
                )
                extract = partial(wikitext_passages, hidden_namespaces=tuple(names))
                continue
            number += 1
            if (text := _article_text(part, prefix)) is None:
                summary.read += 1
                summary.left_out += 1
            else:
                yield Record(text, name, number, extract)
    except InputError:
        raise
    except (ValueError, LookupError) as error:
        raise InputError(f"{name} cannot be read ({error}): save it as UTF-8.") from None
    except (ElementTree.ParseError, EOFError) as error:
        raise InputError(
            f"{name} is cut off or damaged after page {number:,} ({error}): download it again."
        ) from None


def _top_elements(stream: IO[bytes]) -> Iterator[tuple[str, ElementTree.Element]]:
    """The site's description and each page, with the XML namespace that their tags start with."""
    events = ElementTree.iterparse(stream, ("start", "end"))
    _, root = next(events)
    prefix = root.tag.removesuffix("mediawiki")
    wanted = {prefix + "siteinfo", prefix + "page"}
    for event, element in events:
        if event == "end" and element.tag in wanted:
            yield prefix, element
            root.clear()


def _article_text(page: ElementTree.Element, prefix: str) -> str | None:
    if page.findtext(prefix + "ns", "0").strip() != "0":
        return None
    revisions = page.findall(prefix + "revision")
    text = revisions[-1].findtext(prefix + "text", "") if revisions else ""
    is_redirect = page.find(prefix + "redirect") is not None or _REDIRECT.match(text)
    return None if is_redirect else text


def is_extracted(first_line: str) -> bool:
    return bool(_DOCUMENT_START.match(first_line))


def read_extracted(lines: Iterable[str], name: str, summary: Summary) -> Iterator[Record]:
    """A record for each <doc>, numbered by its first line. Lines outside any <doc> are kept."""
    rest = enumerate(lines, 1)
    for number, line in rest:
        if not (opening := _DOCUMENT_START.match(line)):
            if line.strip():
                yield Record(line, name, number, extracted_passages)
            continue
        body: list[str] = []
        for _, inner in rest:
            if inner.startswith("</doc>"):
                break
            body.append(inner)
        text = "".join(body)
        # wikiextractor writes a redirect as a title with nothing under it.
        if len(body) < 5 and html.unescape(text).strip() == html.unescape(opening[1]):
            summary.read += 1
            summary.left_out += 1
        else:
            yield Record(text, name, number, extracted_passages)
