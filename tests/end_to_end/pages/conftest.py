import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support.tools import lacking

from pitbridge.reports.formats import Format

BROWSERS = ["chromium", "google-chrome"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        named = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
        if not named and not Path(playwright.chromium.executable_path).exists():
            lacking("no Chromium was found: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=named)


@pytest.fixture
def opened(browser, written):
    """Opens a report from disk. Any error in the page, and any request for another file, fails the test."""
    context = browser.new_context(offline=True)
    troubles = []

    def open_report(report, view=""):
        address = written(report, Format.HTML).as_uri()
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
        page.goto(f"{address}#{view}")
        return page

    yield open_report
    context.close()
    assert troubles == []
