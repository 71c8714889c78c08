"""The page in a real Chromium."""

import os
import shutil
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.ui import Select, WebDriverWait

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
)


class Page:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, query, **values):
        self.driver.get("about:blank")
        self.driver.get(f"{self.url}?language=en#{urlencode({'q': query, **values})}")
        self.until(lambda: self.texts(".m0 .examples > *, .m0 .problem > *"))
        self.until(lambda: self.texts(".m1 .examples > *, .m1 .problem > *"))

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def each(self, selector, expression):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.driver.execute_script(script, selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def dots(self):
        return self.each(".m0 svg g", "e.transform.baseVal[0].matrix.e")

    def until(self, condition):
        return WebDriverWait(self.driver, 30, 0.03).until(lambda _: condition())


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def driver(downloads):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser or not shutil.which("chromedriver"):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in FLAGS.split():
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        service = webdriver.ChromeService(shutil.which("chromedriver"))
        with webdriver.Chrome(options, service) as running:
            yield running


@pytest.fixture
def page(driver, explorer):
    driver.set_window_size(1300, 1200)
    yield Page(driver, explorer.url)
    # A user's mistake is answered with status 400; any other complaint is the page's fault.
    assert [e for e in driver.get_log("browser") if "status of 400" not in e["message"]] == []


def nearest(model, query, topn=20):
    return [word for word, _ in model.calc(query, topn)]


def test_type_click_and_go_back(page, model):
    page.driver.get(page.url)
    page.find("input").send_keys("한국 + 도쿄 - 서울", Keys.ENTER)
    first = nearest(model, "한국 + 도쿄 - 서울")
    page.until(lambda: page.texts(".m0 td a") == first)
    assert page.texts(".m0 svg text") == ["한국", "도쿄", "서울", *first]
    page.find(".m0 td a").click()
    page.until(lambda: page.texts(".m0 td a") == nearest(model, first[0]))
    page.find(".m0 svg g:last-child circle").click()
    page.until(lambda: page.texts(".m0 .terms b") != [first[0]])
    assert page.find("input").get_property("value") in nearest(model, first[0])
    page.driver.back()
    page.until(lambda: page.texts(".m0 .terms b") == [first[0]])


def test_the_reading_is_shown_in_either_language(page):
    page.open("커피를")
    assert page.texts(".m0 .token") == ["커피", "커피", "를"]
    assert "does not know" in page.find(".m1 .problem").text
    page.find("#language").click()
    page.until(lambda: "토큰화 결과" in "".join(page.texts(".m0 .terms")))


def test_two_models_stand_side_by_side_with_examples(page, model):
    page.open("한국")
    partner = nearest(model, "한국")[0]
    assert page.find(".m0").rect["y"] == page.find(".m1").rect["y"]
    assert page.texts(".shared a") == [partner, partner]
    assert "not on this machine" in page.find(".m1 .examples").text
    assert ["한국" in text for text in page.texts(".m0 .examples li")] == [True] * 10
    page.find(".m0 td button").click()
    page.until(lambda: f"한국 · {partner}" in page.texts(".m0 h3")[0])


def test_the_map_zooms_moves_and_changes_method(page):
    page.open("한국")
    before, picture = page.dots(), page.find(".m0 svg")
    actions = ActionChains(page.driver, duration=0)
    actions.scroll_from_origin(ScrollOrigin.from_element(picture), 0, -100).perform()
    zoomed = page.until(lambda: page.dots() != before and page.dots())
    assert zoomed[1] - zoomed[0] == pytest.approx(1.2 * (before[1] - before[0]), abs=0.01)
    page.find(".m0 .zoom-reset").click()
    actions.drag_and_drop_by_offset(page.find(".m0 circle"), 20, 0).perform()
    assert page.dots() == pytest.approx([x + 20 for x in before], abs=0.01)
    page.find(".m0 .zoom-reset").click()
    assert page.dots() == before
    Select(page.find("[name=map]")).select_by_value("tsne")
    page.until(lambda: page.dots() != before)


def test_words_stay_text_on_the_page_and_in_saved_files(page, odd_words, downloads):
    page.open("한국")
    assert set(odd_words) < set(page.texts(".m1 td a"))
    assert page.texts(".m1 h2") == ["<b>odd</b>"]
    assert page.texts("main script, main img, h2 b") == []

    def save(button, ending):
        page.find(f".m1 .save-{button}").click()
        return page.until(lambda: [f for f in downloads.glob(f"*.{ending}") if f.stat().st_size])[0]

    assert ",'=1+1," in save("table", "csv").read_text(encoding="utf-8-sig")
    assert set(odd_words) < set(ElementTree.parse(save("svg", "svg")).getroot().itertext())
    pixels = imread(save("png", "png"))
    assert pixels[0, 0].tolist() == [1, 1, 1, 1]
    assert pixels.min() < 0.2


def test_a_narrow_window_needs_no_sideways_scrolling(page):
    page.driver.set_window_size(380, 800)
    page.open("한국", topn=50)
    assert page.each("html, .scroll", "e.scrollWidth <= e.clientWidth") == [True] * 3
    assert page.find(".m0").rect["y"] < page.find(".m1").rect["y"]
