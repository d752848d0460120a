"""One window of a browser under Selenium."""

import time
from typing import Any

from selenium.common.exceptions import ElementClickInterceptedException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.service import PATIENCE_S

BETWEEN_TAPS_S = 0.6
"""Longer than a page shields a tap against its double."""
_FIND = """
    const [selector, words] = arguments;
    return [...document.querySelectorAll(selector)]
        .find((node) => node.offsetWidth > 0 && node.innerText.includes(words));
"""
_ON_TOP = """
    const { x, y, width, height } = arguments[0].getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2)
        .map((node) => node.cloneNode().outerHTML);
"""
_LISTEN = """
    window.complaints = [];
    console.error = (...words) => complaints.push(words.join(" "));
    addEventListener("error", ({ message, target }) => {
        // Whether a film can be decoded depends on the codecs that this machine has.
        if (!(target instanceof HTMLVideoElement)) complaints.push(message ?? target.outerHTML);
    }, true);
    addEventListener("unhandledrejection", (it) => complaints.push(String(it.reason)));
    addEventListener("securitypolicyviolation", (it) => complaints.push(it.violatedDirective));
"""


class Window:
    def __init__(self, browser: WebDriver, width: int, height: int) -> None:
        self._browser = browser
        browser.switch_to.new_window("window")
        browser.set_window_size(width, height)
        self._handle = browser.current_window_handle

    def open(self, url: str) -> None:
        """Errors are heard only once the page has loaded. An earlier one leaves it undrawn."""
        self._in_front().get(url)
        self._browser.execute_script(_LISTEN)

    def evaluate(self, expression: str) -> Any:
        return self._in_front().execute_script(f"return {expression}")

    def wait_for(self, selector: str, words: str = "") -> Any:
        """The first such element that can be seen and has these words."""
        return WebDriverWait(self._in_front(), PATIENCE_S, 0.1).until(
            lambda browser: browser.execute_script(_FIND, selector, words),
            f"There is no {selector} that says {words!r}",
        )

    def tap(self, selector: str, words: str = "") -> None:
        self.wait_for(selector, words)
        WebDriverWait(self._browser, PATIENCE_S, 0.1).until_not(
            lambda browser: browser.find_elements(By.CSS_SELECTOR, ".tap-shield")
        )
        time.sleep(BETWEEN_TAPS_S)
        target = self.wait_for(selector, words)
        try:
            target.click()
        except ElementClickInterceptedException as error:
            # WebKit's own message is empty.
            error.add_note(f"From the top down: {self._browser.execute_script(_ON_TOP, target)}")
            raise

    def _in_front(self) -> WebDriver:
        if self._browser.current_window_handle != self._handle:
            self._browser.switch_to.window(self._handle)
        return self._browser
