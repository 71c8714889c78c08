"""Wiki templates: most are boxes and notices, but some hold words of the sentence."""

import re
from collections.abc import Callable

from kw2v.corpus.readers.wiki_links import WHOLE_LINK

_Arguments = dict[str, str]
_Renderer = Callable[[_Arguments], str]

# One pass removes this many levels of nesting, and reads no character more often than that.
_DEPTH = 6
_PASSES = 8


def _template_body(depth: int) -> str:
    nested = rf"|\{{\{{{_template_body(depth - 1)}\}}\}}" if depth > 1 else ""
    return rf"[^{{}}]*+(?:(?:\{{(?!\{{)|\}}(?!\}}){nested})[^{{}}]*+)*+"


_TEMPLATE = re.compile(rf"\{{\{{([^{{}}|:]*+){_template_body(_DEPTH)}\}}\}}")
_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_ARGUMENT = re.compile(rf"\|((?:[^|\[]++|{WHOLE_LINK}|\[)*+)")
_ARGUMENT_NAME = re.compile(r"\s*+([\w -]{1,40}+)=")


def _first_of(*names: str) -> _Renderer:
    return lambda arguments: next(filter(None, map(arguments.get, names)), "")


def _positional(arguments: _Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdigit() and value]


def _listed(arguments: _Arguments) -> str:
    return ", ".join(_positional(arguments))


def _date(arguments: _Arguments) -> str:
    parts = zip(_positional(arguments), "년월일", strict=False)
    return " ".join(value + unit if value.isdigit() else value for value, unit in parts)


def _measure(arguments: _Arguments) -> str:
    values = _positional(arguments)
    is_range = len(values) > 3 and values[2][0].isdigit()
    return " ".join(values[: 4 if is_range else 2])


def _quotation(arguments: _Arguments) -> str:
    return " " + _first_of("1", "text", "quote", "내용", "인용문", "글")(arguments) + " "


_RENDERERS_BY_NAMES: dict[str, _Renderer] = {
    "lang|llang|언어|rtl-lang|색|color|글자색|font color|글씨 크기|resize": _first_of("2", "1"),
    "transl|transliteration": _first_of("3", "2"),
    "formatnum|nowrap|nobr|줄바꿈 금지|줄 바꿈 금지|작게|크게|small|smaller|big|larger|sup|sub|"
    "위 첨자|아래 첨자|굵게|밑줄|em|strong|sc|smallcaps|가운데|center|abbr|루비|ruby|ruby-ja|"
    "한자|첫가끝|옛한글|유니코드|unicode|ipa|math|mvar|수학|수학 변수|val|본명|출처|모호|"
    "국기|국기나라|flag|flagcountry|as of": _first_of("1"),
    "ill|interlanguage link|임시링크|임시 링크|일시적 링크": _first_of("lt", "label", "1"),
    "zh|중국어": _first_of("c", "t", "s", "1"),
    "nihongo|일본어|ja-y|hlist|ubl|unbulleted list|plainlist|flatlist": _listed,
    "인용문|인용문2|인용 상자|quote|quotation|blockquote|cquote|quote box|bquote": _quotation,
    "날짜|출생일|사망일|출생일과 나이|출생일과 만나이|사망일과 나이|시작 날짜|끝 날짜": _date,
    "convert|cvt|단위 변환|단위변환": _measure,
    "frac|sfrac|분수": lambda arguments: "/".join(_positional(arguments)),
    "nbsp|sp|공백|-|clear|break|!": lambda _: " ",
    "ndash|mdash|snd|spaced ndash": lambda _: " – ",
    "·|•|점|가운뎃점|dot|middot": lambda _: "·",
    "=": lambda _: "&#61;",
    "'": lambda _: "&#39;",
}
_RENDERERS = {
    name: render for names, render in _RENDERERS_BY_NAMES.items() for name in names.split("|")
}


def without_templates(text: str) -> str:
    if "{{{" in text:
        text = _PARAMETER.sub("", text)
    for _ in range(_PASSES):
        text, count = _TEMPLATE.subn(_rendered, text)
        if not count or "{" not in text:
            break
    if "{" in text or "}" in text:
        text = text.replace("{{", "").replace("}}", "")
    return text


def _rendered(template: re.Match[str]) -> str:
    name = template[1].strip().lower().replace("_", " ")
    # {{lang-en|...}} and its hundreds of siblings take their text first, as {{nowrap}} does.
    if not (render := _RENDERERS.get("nowrap" if name.startswith("lang-") else name)):
        return ""
    rest = _TEMPLATE.sub(_rendered, template[0][2 + len(template[1]) : -2])
    # A parser function, such as {{formatnum:1200}}, has a colon before its first argument.
    return render(_arguments("|" + rest[1:]))


def _arguments(text: str) -> _Arguments:
    arguments, position = {}, 0
    for argument in _ARGUMENT.findall(text):
        if named := _ARGUMENT_NAME.match(argument):
            arguments[named[1].strip()] = argument[named.end() :].strip()
        else:
            position += 1
            arguments[str(position)] = argument.strip()
    return arguments
