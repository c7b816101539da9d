"""A phone with Safari's engine, by WebDriver. Its origin is insecure, as on the box."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium.common import exceptions
from selenium.webdriver import Proxy, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import PATIENCE

_BEING_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
# Takes away what Safari 15 lacks, then lets our script for it run again.
_AS_SAFARI_15 = """
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete HTMLDialogElement.prototype.showModal;
for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
const script = document.createElement("script");
document.head.append(Object.assign(script, { src: "/static/older-safari.js", onload: arguments[0] }));
"""


class WebKitPhone:
    def __init__(self, driver, served):
        self.driver, self._served = driver, served

    def open(self, path="/"):
        self.driver.get(self._served.url + path)
        self.driver.execute_script(_NOTE_ERRORS)
        self.driver.execute_async_script(_AS_SAFARI_15)

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, holds):
        return WebDriverWait(self.driver, PATIENCE, 0.05, _BEING_REDRAWN).until(lambda _driver: holds())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def tap(self, selector):
        self.until(lambda: self.find(selector).click() or True)


@contextmanager
def webkit_phone(served):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs Debian's webkit2gtk-driver and xvfb")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = {
            **os.environ,
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "NO_AT_BRIDGE": "1",
        }
        options = WebKitGTKOptions()
        # The table is its own proxy, so that a name other than localhost leads to it.
        options.proxy = Proxy({"proxyType": "manual", "httpProxy": f"127.0.0.1:{served.port}"})
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        driver = WebKitGTK(options=options, service=service)
        stack.callback(driver.quit)
        driver.set_window_size(390, 800)
        yield WebKitPhone(driver, served)
