import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kw2v.corpus.readers.wikitext import extracted_passages, wikitext_passages

CASES = {
    "[[차 (음료)|차]]를 [[보리]]로": "차를 보리로",
    "[[별밤: 열차]]와 [[re:zero]]와 [[M:I]]다": "별밤: 열차와 re:zero와 M:I다",
    "끝\n[[en:Tea]] [[zh-min-nan:Te]]": "끝",
    "[[:분류:차]]와 [[:en:Tea|홍차]]와 [[wikt:물]]": "차와 홍차와 물",
    "앞[[ image : a.png|thumb|[[가|나]] [http://a.b 다]]]뒤": "앞뒤",
    "[[파일:a.png|섬네일|200px|설명\n\n문장이다]]": "설명\n문장이다",
    "[https://a.b/c?d=e 누리집]과 [//a.b [[책]] 소개] https://a.b/c에서": "누리집과 책 소개 에서",
    "베를린({{llang|de|Berlin}}, {{Lang-en|1=a=b}})": "베를린(Berlin, a=b)",
    "{{lang|ko|{{작게|[[가|나]]}}{{모름|다}}}}": "나",
    "{{convert|5|to|7|km|mi}}, {{formatnum:1873}}미터": "5 to 7 km, 1873미터",
    "{{출생일|1990|3|4}}에": "1990년 3월 4일에",
    "{{인용문|말이다.|누군가}}": "말이다.",
    "이름({{모름}}, 1924년)과 이름({{모름}})": "이름(1924년)과 이름",
    "앞{{가|{나}|{{{1|}}}|\n{|\n|다\n|}\n}}뒤": "앞뒤",
    "앞" + "{{가|" * 30 + "}}" * 30 + "뒤": "앞뒤",
    "앞\n:{|\n|가\n{|\n|나\n|}\n다\n|}\n뒤": "앞\n뒤",
    "{| class=x\n! 가\n|-\n| 나\n문장\n{|\n|다\n|}": "문장",
    "앞<ref name=a/>가<REF name='b'>{{나</ref >뒤}}": "앞가뒤",
    "앞<ref>열린 문장<ref>각주</ref> 뒤<!-- 끝": "앞열린 문장 뒤 끝",
    "<nowiki>[[가]] {{나}} ''다''</nowiki>": "[[가]] {{나}} ''다''",
    "<Big Bang>과 <연날리기><br/><span style='x'>3 < 5</span>": "<Big Bang>과 <연날리기> 3 < 5",
    "a&region &amp;lt; &#xBB34;": "a&region &lt; 무",
    "__NOTOC____목차숨김__\n== 빈 ==\n== 찬 ==\n*# 항목\n----\n== 각주 ==": "찬\n항목",
    "'''!!!'''는 밴드다": "!!!는 밴드다",
}


@pytest.mark.parametrize(("markup", "text"), CASES.items(), ids=range(len(CASES)))
def test_markup(markup, text):
    assert wikitext_passages(markup) == text.split("\n")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("카터(, 1924년)와 베를린(, )은", "카터(1924년)와 베를린은"),
        ("값formula_12은 codice_3 my_name", "값은  my_name"),
        ("&lt;The Wall&gt; R&amp;amp;B&lt;br&gt;끝", "<The Wall> R&B 끝"),
        ("말,&lt;ref name=&quot;a&quot;&gt;각주&lt;/ref&gt; 글[[분류:차]]", "말, 글"),
        ("* 별표와 [1]과 {가}", "* 별표와 [1]과 {가}"),
    ],
)
def test_wikiextractor_leftovers(line, text):
    assert extracted_passages(f"\n{line}\n\n") == [text]


SHOWING = ["'''%s'''", "<small>%s</small>", "{{lang|ko|%s}}", "{{nowrap|1=%s}}", "%s %s"]
HIDING = ["{{틀|값=%s}}", "{{틀\n|%s\n}}"]
LEAVES = [
    ("글", "글"),
    ("[[숨김|고리]]", "고리"),
    ("[http://a.b 바깥]", "바깥"),
    ("끝<ref>숨김</ref>", "끝"),
    ("앞[[그림:숨김.png|[[숨김]]]]", "앞"),
    ("식<math>{{숨김</math>", "식"),
]


def wrapped(inner):
    def show(form, pair):
        return tuple(text.replace("%s", part) for text, part in zip(form, pair, strict=True))

    forms = [(form, form if form == "%s %s" else "%s") for form in SHOWING]
    forms += [("곁" + form, "곁") for form in HIDING]
    return st.builds(show, st.sampled_from(forms), inner)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.recursive(st.sampled_from(LEAVES), wrapped, max_leaves=6), max_size=4))
def test_nested_markup_gives_exactly_what_a_reader_sees(pairs):
    markup = "\n* ".join(f"문{markup}장" for markup, _ in pairs)
    assert wikitext_passages(markup) == [f"문{text}장" for _, text in pairs]


OPENERS = ["{{", "{{틀|", "{{lang|", "[[", "[[파일:", "[http://a.b ", "<ref>", "<REF>", "<ref/ >"]
OPENERS += ["<!--", "<math>", "<nowiki>", "\n{|\n", "'''", "<span a=", "(", "&", "__", "{", "["]
CLOSERS = ["}}", "]]", "</ref>", "-->", "\n|}\n", "</math>", "''", "]"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(CLOSERS)), st.lists(st.sampled_from(OPENERS)))
def test_unbalanced_markup_loses_no_sentence(closers, openers):
    marks = closers + openers
    text = "\n".join(wikitext_passages("".join(f"{m}문장{n}.\n\n" for n, m in enumerate(marks))))
    assert all(f"문장{n}." in text for n in range(len(marks)))
    assert not any(mark in text for mark in ("{{", "}}", "[[", "]]", "<ref>", "<!--", "{|"))


@pytest.mark.parametrize("mark", OPENERS + CLOSERS)
def test_a_flood_of_one_mark_keeps_the_text_around_it(mark):
    # A scanner that is quadratic, or recursive, does not finish this.
    for passages in (wikitext_passages, extracted_passages):
        text = "".join(passages("처음 " + f"{mark}가" * 30_000 + "\n\n마지막"))
        assert text.startswith("처음")
        assert text.endswith("마지막")
