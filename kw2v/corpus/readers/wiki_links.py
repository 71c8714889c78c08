"""Wiki links: a reader sees their labels, but no file, category or address."""

import re
from functools import lru_cache

# A dump's own list of namespaces leaves out aliases such as 그림 and Image.
_HIDDEN_NAMESPACES = ("파일", "그림", "이미지", "분류", "File", "Image", "Category")
_SHOWN_PREFIXES = (
    "미디어|Media|위키백과|백|틀|도움말|포털|wikt|wiktionary|commons|(?-i:[wsqbnvmcd])"
)
_LANGUAGE = "(?:[a-z]{2,3}(?:-[a-z]{1,12}){0,2}|simple)"

_LABEL = r"(?:[^\[\]\n]++|\n(?!\n)|\[[^\[\]\n]*+\]|\[(?!\[)|\](?!\]))*+"
_CAPTION = rf"{_LABEL}(?:\[\[{_LABEL}\]\]{_LABEL})*+"
WHOLE_LINK = rf"\[\[{_CAPTION}\]\]"
_PICTURE_OPTION = (
    "섬네일|썸네일|왼쪽|오른쪽|가운데|프레임|thumb|thumbnail|left|right|center|frame|upright|"
    "[0-9x]{1,9}(?:px|픽셀)"
)
_TARGET = re.compile(r"\[\[[^\[\]|\n]*+\|(?=(?:[^\[\]]++|\[(?!\[)|\](?!\]))++\]\])")
_EXTERNAL = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")


@lru_cache(maxsize=8)
def _prefixed_link(more_namespaces: tuple[str, ...]) -> re.Pattern[str]:
    hidden = "|".join(map(re.escape, dict.fromkeys(_HIDDEN_NAMESPACES + more_namespaces)))
    forms = (
        rf" *+(?i:{hidden}) *+:{_CAPTION}\]\]",
        # Of a file link that is never closed, only the caption is kept.
        rf" *+(?i:{hidden}) *+:(?:[^\[\]|\n]*+\|(?:(?:{_PICTURE_OPTION})\|)*+)?",
        # Links to other languages stand alone; inside a sentence, such a link is a title.
        rf"{_LANGUAGE}:[^\[\]|\n]*+\]\](?= *+(?:\n|\[\[|$))",
        rf"(?::?(?i:{_SHOWN_PREFIXES}):|:(?:(?i:{hidden}):|{_LANGUAGE}:)?)(?=[^\[\]|\n]*+\]\])",
    )
    # Few links hold a colon, so that is checked first.
    return re.compile(rf"\[\[(?=[^:\[\]]*+:)(?:{'|'.join(forms)})")


def without_links(text: str, hidden_namespaces: tuple[str, ...] = ()) -> str:
    text = _TARGET.sub("", _prefixed_link(hidden_namespaces).sub("", text))
    if "//" in text:
        text = _EXTERNAL.sub(r"\1", text)
    text = text.replace("[[", "").replace("]]", "")
    if "//" in text:
        # The label of these held a wiki link.
        text = _EXTERNAL.sub(r"\1", text)
    return text
