"""From wikitext to plain paragraphs.

Markup that is never closed loses its marks and keeps its text. Every pattern starts with a fixed
character, which the regex engine finds fast, and gives up at the next opening mark, so time is
linear on any input.
"""

import html
import re
from collections.abc import Iterable
from functools import lru_cache

from kw2v.corpus.readers.wiki_links import without_links
from kw2v.corpus.readers.wiki_templates import without_templates

_NOT_PROSE_TAGS = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|hiero|syntaxhighlight|"
    "source|templatestyles|templatedata|mapframe|maplink|inputbox|categorytree|indicator|"
    "includeonly|table|rt|rp|script|style"
)
_LITERAL_TAGS = ("nowiki", "pre")
_BREAKING_TAGS = "br|hr|p|div|center|blockquote|poem|li|ul|ol|dl|dt|dd|tr|td|th|caption|h[1-6]"
_INLINE_TAGS = (
    "b|i|u|s|q|em|strong|small|big|sub|sup|span|font|tt|code|kbd|samp|var|cite|abbr|dfn|del|ins|"
    "strike|mark|bdi|bdo|ruby|rb|time|wbr|tbody|thead|section|noinclude|onlyinclude|nowiki|pre"
)
# Korean puts titles in angle brackets, so <Big Bang> is no tag: attributes must hold a "=".
_TAG_END = r"(?:\s[^<>=]*+=[^<>]*+|[\s/]*+)>"
_ELEMENT_START = re.compile(
    rf"<(?:!--|((?ai:{_NOT_PROSE_TAGS}|{'|'.join(_LITERAL_TAGS)})){_TAG_END})"
)
_BREAKING_TAG = re.compile(rf"</?(?ai:{_BREAKING_TAGS}){_TAG_END}")
_OTHER_TAG = re.compile(rf"</?(?ai:{_INLINE_TAGS}|{_NOT_PROSE_TAGS}){_TAG_END}")
_AS_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "<>[]{}|'=*_!"}

_TABLE_EDGE = re.compile(r"\n[ \t:]*+(?:(\{\|)|\|\})")
_SWITCH = re.compile(
    r"__(?:[A-Z]{3,24}|[가-힣_]{0,8}(?:목차|편집|색인|분류|갤러리)[가-힣_]{0,8})__"
)
_ADDRESS = re.compile(r"https?://[!#-&*-;=?-Z_a-z~]++")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_PLACEHOLDER = re.compile("formula_[0-9]+|codice_[0-9]+")
_EMPTY_BRACKETS = re.compile(r"\([ ,;:]*+\)")
_EMPTY_FIRST_ITEM = re.compile(r"\([,;:] [ ,;:]*+")


def wikitext_passages(text: str, hidden_namespaces: tuple[str, ...] = ()) -> list[str]:
    """Paragraphs, list items, and the headings that have text under them.

    Args:
        hidden_namespaces: the wiki's names for files and categories, if not Korean or English.
    """
    text = without_templates(_without_elements(text))
    text = without_links(_without_tables("\n" + text), hidden_namespaces)
    text = _without_tags(_ADDRESS.sub("", text))
    if "_" in text:
        text = _SWITCH.sub("", text)
    # Bold marks go last: the line '''!!!''' is a band's name, not a table row.
    text = "\n".join(_prose_lines(text)).replace("'''", "").replace("''", "")
    return _not_blank(_without_empty_brackets(_unescaped(text)).split("\n"))


def extracted_passages(text: str) -> list[str]:
    """The lines of wikiextractor's output, without the markup and gaps that it leaves."""
    # A search for one character is many times faster than any pattern, and few lines hold one.
    lines = (
        _without_leftovers(line)
        if "&" in line or "[" in line or "{" in line or "_" in line
        else line
        for line in _without_empty_brackets(text).split("\n")
    )
    return _not_blank(lines)


def _without_leftovers(text: str) -> str:
    if "&" in text:
        text = _unescaped(_without_tags(_without_elements(_unescaped(text))))
    if "{" in text:
        text = without_templates(text)
    if "[" in text:
        text = without_links(text)
    if "_" in text:
        text = _SWITCH.sub("", _PLACEHOLDER.sub("", text))
    return _without_empty_brackets(text)


@lru_cache(maxsize=64)
def _element_end(tag: str) -> re.Pattern[str]:
    if not tag:
        return re.compile("-->")
    # Another opening tag shows that this one was never closed.
    reopening = rf"|<(?=(?ai:ref){_TAG_END})(?![^<>]*/>)" if tag == "ref" else ""
    return re.compile(rf"</(?ai:{tag})\s*+>{reopening}")


def _without_elements(text: str) -> str:
    """Drop comments, footnotes and the like, and keep <nowiki> text from being read as markup."""
    kept, position = [], 0
    never_closed = set()
    while start := _ELEMENT_START.search(text, position):
        kept.append(text[position : start.start()])
        position = start.end()
        tag = (start[1] or "").lower()
        if tag in never_closed or start[0].endswith("/>"):
            continue
        if not (end := _element_end(tag).search(text, position)):
            never_closed.add(tag)
        elif end[0].endswith(">"):
            if tag in _LITERAL_TAGS:
                kept.append(text[position : end.start()].translate(_AS_ENTITIES))
            position = end.end()
    return "".join([*kept, text[position:]])


def _without_tables(text: str) -> str:
    if "{" not in text:
        return text
    open_tables: list[int] = []
    spans: list[tuple[int, int]] = []
    for edge in _TABLE_EDGE.finditer(text):
        if edge[1]:
            open_tables.append(edge.start())
            continue
        start = open_tables.pop() if open_tables else edge.start()
        while spans and spans[-1][0] > start:
            spans.pop()
        spans.append((start, edge.end()))
    kept, position = [], 0
    for start, end in spans:
        kept.append(text[position:start])
        position = end
    return "\n".join([*kept, text[position:]])


def _without_tags(text: str) -> str:
    return _OTHER_TAG.sub("", _BREAKING_TAG.sub(" ", text)) if "<" in text else text


def _prose_lines(text: str) -> list[str]:
    lines, heading = [], ""
    for line in text.split("\n"):
        line = line.lstrip("*#:; \t")
        # Rows are left over where a table or an infobox was not closed.
        if not line or line[0] in "|!" or line.startswith("{|"):
            continue
        if line[0] == "=" and line.rstrip().endswith("="):
            heading = line.strip().strip("=")
            continue
        if heading:
            lines.append(heading)
            heading = ""
        lines.append(line.lstrip("-") if line.startswith("----") else line)
    return lines


def _unescaped(text: str) -> str:
    # html.unescape alone would also read the "&reg" of "a&region" as ®.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _without_empty_brackets(text: str) -> str:
    if "(" not in text:
        return text
    return _EMPTY_FIRST_ITEM.sub("(", _EMPTY_BRACKETS.sub("", text))


def _not_blank(lines: Iterable[str]) -> list[str]:
    return list(filter(None, map(str.strip, lines)))
