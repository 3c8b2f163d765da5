"""Start `pca-by-hand` as a learner does, and move a slider in a real browser."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit

import pytest

browser = pytest.importorskip("playwright.sync_api", reason="install the extra named browser")
expect, sync_playwright = browser.expect, browser.sync_playwright

CHROMIUM = shutil.which("chromium")


@pytest.fixture
def lab_address(tmp_path):
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    (tmp_path / "jupyter_server_config.py").write_text(
        "c.ServerApp.open_browser = c.LabApp.open_browser = False\n"
        f"c.ServerApp.root_dir = {str(Path(__file__).parent)!r}\n"
        "c.LabApp.news_url = None\n"
        "c.LabApp.extension_manager = 'readonly'\n"
        "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n",
        encoding="utf-8",
    )
    command = Path(sysconfig.get_path("scripts")) / "pca-by-hand"
    environment = os.environ | dict.fromkeys(homes, str(tmp_path))
    with subprocess.Popen(
        [command], cwd=tmp_path, env=environment, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            addresses = (re.search(r"http://127\S+token=\w+", line) for line in server.stderr)
            yield next(filter(None, addresses))[0]
        finally:
            server.terminate()
            server.communicate()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
def test_a_slider_redraws_its_picture(lab_address):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_viewport_size({"width": 1400, "height": 3000})
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        refused = page.request.get(f"http://{urlsplit(lab_address).netloc}/api/contents")
        assert refused.status == 403, "the token must stay on"

        page.goto(lab_address)
        expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(page.get_by_text("Not tried yet.")).to_be_visible()

        picture = page.get_by_alt_text("A face rebuilt from k numbers")
        before = picture.get_attribute("src")
        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)
        expect(picture).to_have_count(1)
