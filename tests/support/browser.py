"""A real server, and Chromium phones that reach it by a name that is not localhost.

def test_a_game(serve, phones):
    served = serve()                       # mock pins, no camera; see Served for box=, source=, services=
    ana, bo = phones.join(served, "Ana"), phones.join(served, "Bo")
    served.start("protocol-sit")           # or served.begin(record), then phones.open(served, "Ana")
    served.box.tap("table"); served.clock.skip(10); served.until(lambda snapshot: ...); served.restart()
    assert_accessible(ana)

When a test ends, no page may have had a script error or asked another host for anything.
"""

import os
import shutil
import time
from contextlib import nullcontext
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from companion.cli.wiring import RunningTable
from companion.table.bots import Bots
from companion.testing import bench
from hardware.mock import MockBox
from tests.support import slow_phone, slow_wifi

HOST = "table.test"
PATIENCE = 60  # seconds: a limit for a test that has gone wrong, never a measure
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
]


def chromium_path():
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # quickest first
    names = (os.environ.get("CHROMIUM", ""), *usual)
    return next(filter(None, map(shutil.which, names)), None)  # None: the one that Playwright installed


class Clock:
    """Real time that a test can push forward."""

    def __init__(self):
        self.ahead = 0
        self.on_skip = lambda: None

    def __call__(self):
        return time.monotonic() + self.ahead

    def skip(self, seconds):
        self.ahead += seconds
        self.on_skip()


class Served:
    """`box(clock)` makes the box, and `services(rig)` the extra services, at each start."""

    def __init__(self, folder, box=None, source=None, services=lambda rig: (), seed=1, pace=0.01, **rig):
        self.folder, self.source, self.port = folder, source, 0
        self.clock = rig.pop("clock", None) or Clock()
        self._box, self._services = box or (lambda clock: MockBox(clock=clock)), services
        self._rig = {"rng": Random(seed), "pace": pace, "bots": Bots(), **rig}
        self.open()

    def open(self):
        self.box = self._box(self.clock)
        self.rig = RunningTable(
            self.folder, self.box, self.source, port=self.port, clock=self.clock, **self._rig
        )
        self.table = self.rig.table
        self.port = self.rig.serve(self._services(self.rig), names=[HOST]).port
        self.rig.app.jinja_env.bytecode_cache = bench.TEMPLATES
        if slow_wifi.SEED:
            self.rig.app.wsgi_app = slow_wifi.slowed(self.rig.app.wsgi_app)
        self.url = f"http://{HOST}:{self.port}"
        self.clock.on_skip = self.settle

    def close(self):
        self.rig.close()

    def restart(self):
        self.close()
        self.open()

    def settle(self):
        """Wait for all that is queued, and for the timers that are due."""
        self.table.call(self.rig.loop.run_pending)

    def begin(self, record, bots=()):
        bench.begin(self.table, record, bots)

    def start(self, game, bots=0, **chosen):
        """Start a game for those who have joined, without going through the lobby's page."""
        table = self.table
        for _ in range(bots):
            table.call(lambda: table.tonight.save(table.evening.add_bot()))
        table.call(lambda: table.lobby.choose(game, chosen))
        table.call(table.lobby.start)

    @property
    def state(self):
        return self.table.call(lambda: self.table.match.state)

    @property
    def moves(self):
        return self.table.call(lambda: list(self.table.match.moves))

    def until(self, holds):
        """Wait for a snapshot of which `holds` is true, and return it."""
        seen, end = self.table.snapshot, time.monotonic() + PATIENCE
        while not holds(seen):
            assert time.monotonic() < end, "The table never came to that."
            seen = self.table.wait(seen, 1)
        return seen

    def caught_up(self, page, game=""):
        """Wait until a phone shows its seat's current prompt, so that its next tap is not a stale one."""
        page.wait_for_selector(f"body[data-live] {game}[data-prompt]", state="attached")
        seat = page.get_attribute("[data-prompt]", "data-seat")
        prompt = self.table.snapshot.match.views[None if seat == "null" else int(seat)].prompt
        page.wait_for_selector(f'[data-prompt="{prompt}"]', state="attached")
        return page


class Phones:
    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []

    def open(self, served, name=None, path="/", language="en", dark=False, size=(360, 740), **options):
        """A new phone: a stranger's, or that of somebody whom `begin` seated."""
        context = self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=language,
            color_scheme="dark" if dark else "light",
            **{"has_touch": True, "reduced_motion": "reduce", "base_url": served.url, **options},
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        if name:
            context.add_cookies([{"name": "phone", "value": bench.cookie_of(name), "url": served.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", self._check)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        if path in ("/", "/screen"):
            page.wait_for_selector("body[data-live]")
        return page

    def join(self, served, name, **options):
        page = self.open(served, **options)
        page.fill("#name", name)
        page.press("#name", "Enter")
        page.wait_for_selector("#join", state="detached")
        return page

    def screen(self, served, **options):
        return self.open(served, path="/screen", size=(1280, 720), **options)

    def _check(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != HOST:
            self.faults.append(f"asked for {request.url}")

    def close(self):
        for context in self._contexts:
            context.close()


def _measure(page, script, *argument, axe=True):
    """axe and our own measures are sent once to each page, since that takes longer than running them."""
    from axe_playwright_python.base import AXE_SCRIPT

    page.wait_for_load_state()
    if axe and not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    if not page.evaluate("'measures' in window"):
        page.evaluate(f"() => {{ {Path(__file__).with_name('measures.js').read_text()} }}")
    return page.evaluate(script, *argument)


def post_from(page, path, **data):
    """The table's reply, or None if it refuses. A page that has just reloaded may not have its script yet."""
    page.wait_for_load_state()
    return page.evaluate("([path, data]) => Companion.post(path, data)", [path, data])


def wait_for_picture(page, selector):
    """Returns its width, which is 0 whenever the next picture is on its way."""
    width = "selector => document.querySelector(selector)?.naturalWidth"
    return page.wait_for_function(width, arg=selector).json_value()


def note_each(page, selector):
    """The page notes the text of all that ever matches, in `noted`, since a test could miss a brief sight."""
    page.evaluate(
        """selector => {
            window.noted = [];
            new MutationObserver(() => {
                const texts = [...document.querySelectorAll(selector)].map((each) => each.textContent.trim());
                if (texts.length && String(texts) !== String(noted.at(-1) ?? null)) noted.push(texts);
            }).observe(document.body, { subtree: true, childList: true, attributes: true });
        }""",
        selector,
    )


def set_text_size(page, percent):
    """As the browser's own setting does, which media queries heed."""
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
    page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
    page.wait_for_function(
        "size => getComputedStyle(document.body).fontSize == size", arg=f"{16 * percent // 100}px"
    )


def accessibility_faults(page, axe=True, unfold=None):
    """What axe finds, and text that spills or sticks out sideways, with the `unfold` details open."""
    return _measure(page, "([axe, unfold]) => measures.access(axe, unfold)", [axe, unfold], axe=axe)


def screen_faults(page):
    """What is cut off, too small or left empty on the shared screen."""
    return _measure(page, "measures.screen()", axe=False)


def assert_accessible(page):
    """axe finds nothing serious, and nothing sticks out sideways."""
    faults = _measure(page, "measures.serious()")
    assert not faults, faults


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        with slow_phone.slowed() if slow_phone.SEED else nullcontext():
            yield browser


@pytest.fixture
def phones(chromium):
    opened = Phones(chromium)
    yield opened
    opened.close()
    assert not opened.faults


@pytest.fixture
def serve(tmp_path, caplog):
    running = []

    def start(**options):
        running.append(Served(tmp_path / f"table-{len(running)}", **options))
        return running[-1]

    yield start
    for served in running:
        served.close()
    assert not [record.exc_text or record.message for record in caplog.get_records("call") if record.exc_info]
