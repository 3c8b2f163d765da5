"""The built site, opened from file:// with no network. Run these with `make test-site`."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from lessons import LESSONS, read, tagged

playwright = pytest.importorskip("playwright.sync_api", reason="install the extra named browser")
expect = playwright.expect
pytestmark = pytest.mark.site

ROOT = Path(__file__).parents[1]
SITE = ROOT / "build"
NAMES = [path.stem for path in LESSONS]
DOCS = [f"docs/{path.stem}" for path in sorted(ROOT.glob("docs/*.md"))]
PAGES = ["index", *NAMES, *DOCS, "CHANGELOG", "data/README"]

# Elements that reach outside the window, or outside a box that hides what does not fit.
CUT_OFF = """(root) =>
  [...root.querySelectorAll("p, li, pre, td, th, img, input, summary, mjx-container")]
  .filter((el) => {
    const box = el.getBoundingClientRect();
    if (!el.checkVisibility() || !box.width || el.closest("mjx-assistive-mml")) return false;
    for (let outer = el; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer), limit = outer.getBoundingClientRect();
      if (/auto|scroll/.test(style.overflowX) && outer.scrollWidth > outer.clientWidth) {
        return el.tagName == "PRE" || Boolean(el.closest(".reveal"));
      }
      const isOver = box.right > limit.right + 3 || box.bottom > limit.bottom + 3;
      const isClipped = outer == el && el.scrollWidth > el.clientWidth + 2;
      if (style.overflow == "hidden" && (isOver || isClipped)) return true;
    }
    return box.right > innerWidth + 1 || box.left < -1;
  }).map((el) => el.outerHTML.slice(0, 150))"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    pages, problems = [], []

    def visit(name, width=1280, height=800, **settings):
        page = browser.new_page(viewport={"width": width, "height": height}, **settings)
        pages.append(page)
        page.route(re.compile("^https?:"), lambda route: route.abort())
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.goto((SITE / f"{name}.html").as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        return page

    yield visit
    found = list(problems)
    for page in pages:
        page.close()
    assert found == []


def serious_faults(page):
    page.add_script_tag(path=SITE / "test" / "node_modules" / "axe-core" / "axe.min.js")
    faults = page.evaluate("axe.run({preload: false})")["violations"]
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious]


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("width, scheme", [(390, "light"), (640, "dark")])  # 640 is 200% zoom
def test_a_page_on_a_narrow_screen(visit, name, width, scheme):
    page = visit(name, width, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = true))")
    page.evaluate("markScrollers()")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("article").evaluate(CUT_OFF) == []
    assert serious_faults(page) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_light_and_keeps_its_answers_folded(visit, name):
    page = visit(name)
    loaded = []
    page.on("request", lambda request: loaded.append(Path(unquote(urlsplit(request.url).path))))
    page.reload()
    as_sent = [gzip.compress(path.read_bytes(), 6) for path in set(loaded) if path.is_file()]
    assert sum(map(len, as_sent)) < 2e6
    assert not [path for path in loaded if path.parent.name == "frames" and path.suffix == ".js"]
    assert page.locator("article details[open]").count() == 0
    assert page.locator("details.hide").count() >= len(tagged(read(name), "reveal"))
    assert not re.search(r"Shift.{1,3}Enter|```|Not tried", page.locator("article").inner_text())


@pytest.mark.parametrize("name", [*PAGES, *(f"{name}.slides" for name in NAMES)])
def test_links_and_pictures_exist(name):
    path = SITE / f"{name}.html"
    targets = re.findall(r'(?:href|src)="(?!\w+:|#)([^"#?]+)', path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
    if name[0].isdigit():
        other = name.removesuffix(".slides") if "." in name else f"{name}.slides"
        assert f"{other}.html" in targets


def test_search(visit):
    page = visit("search")
    page.evaluate("Search.performSearch('varimax')")
    expect(page.locator("#search-results")).to_contain_text("Reading a result")


def move_every_slider(explorer):
    picture = explorer.get_by_role("img")
    for slider in explorer.get_by_role("slider").all():
        before = picture.evaluate("(el) => el.outerHTML")
        slider.press("End" if slider.input_value() == "0" else "Home")
        setting = f"{slider.get_attribute('aria-label')} {slider.get_attribute('aria-valuetext')}"
        expect(picture).to_have_accessible_name(re.compile(re.escape(setting) + r"(;|\.$)"))
        assert picture.evaluate("(el) => el.outerHTML") != before


@pytest.mark.parametrize("name", NAMES)
def test_sliders_move_on_a_page(visit, name):
    page = visit(name, 390, has_touch=True)
    page.evaluate("document.querySelectorAll('article details').forEach((d) => (d.open = true))")
    explorers = page.locator(".pca-explorer").all()
    assert len(explorers) == sum("\nexplore(" in cell.source for cell in read(name).cells)
    for explorer in explorers:
        move_every_slider(explorer)
        slider, picture = explorer.get_by_role("slider").first, explorer.get_by_role("img")
        before = picture.get_attribute("alt") or picture.get_attribute("aria-label")
        far_end = slider.bounding_box()["width"] - 5 if slider.input_value() == "0" else 5
        slider.tap(position={"x": far_end, "y": 10})
        expect(picture).not_to_have_accessible_name(before)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(1280, 800), (1024, 768)])
def test_every_slide_fits_with_each_fold_open(visit, name, size):
    page = visit(f"{name}.slides", *size)
    page.wait_for_function("Reveal.isReady()")
    slide, faults = page.locator("section.present"), []
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        assert page.evaluate("Reveal.getIndices().h") == number
        for fold in [None, *slide.locator("summary").all()]:
            if fold:
                fold.click()
                page.evaluate("new Promise((done) => setTimeout(done, 30))")
            if slide.evaluate("(el) => parseFloat(el.style.fontSize)") < 20:
                faults.append((number, "small text"))
            faults += [(number, cut) for cut in slide.evaluate(CUT_OFF)]
        for explorer in slide.locator(".pca-explorer").all():
            move_every_slider(explorer)
        page.keyboard.press("Space")
    assert faults == []
    asking = page.locator("section[data-asks=True]")
    assert asking.count() == len(tagged(read(name), "predict"))
    assert all("Ask" in notes for notes in asking.locator(".notes").all_text_contents())
    assert serious_faults(page) == []
