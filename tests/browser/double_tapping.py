"""A finger that taps everything twice, with the second tap at the worst moment."""

from typing import NamedTuple

from playwright.sync_api import Locator, Page, expect

GAP_MS = 150
_A_GOOD_WHILE_MS = 1000
_COUNT_PRESSES = """
    window.presses = 0;
    const count = ({ target }) => (presses += Boolean(target.closest("button, a, summary")));
    addEventListener("click", count, true);
"""
_NOTE_CHANGES = """
    window.sent = [];
    const send = fetch;
    window.fetch = (path, settings = {}) => {
        const response = send(path, settings);
        if ((settings.method ?? "GET") !== "GET") {
            const answer = response.then((it) => it.clone().json(), (error) => ({ error }));
            sent.push({ path, body: JSON.parse(settings.body), answer });
        }
        return response;
    };
"""
# The service's pings go by the real clock, so the page must not time them by the finger's.
_NEVER_GIVE_UP = """
    const later = setTimeout;
    window.setTimeout = (action, ms) => (ms > 10_000 ? 0 : later(action, ms));
"""
_MIDDLE = """(node) => {
    for (const block of ["nearest", "center"]) {
        node.scrollIntoView({ block, behavior: "instant" });
        const { x, y, width, height } = node.getBoundingClientRect();
        const spots = [0.5, 0.2, 0.8].flatMap((down) =>
            [0.5, 0.2, 0.8].map((across) => [x + width * across, y + height * down]));
        const spot = spots.find((at) => node.contains(document.elementFromPoint(...at)));
        if (spot) return spot;
    }
}"""
_IS_OVER_A_BUTTON = """(at) =>
    document.elementsFromPoint(...at).some((it) => it.matches("button:enabled"))"""


class Sent(NamedTuple):
    path: str
    body: dict


class Finger:
    """The page's clock stands still but for the finger, so a slow machine changes nothing."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.met_a_button = False
        """Whether the last second tap came down on a button that could be pressed."""
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.add_init_script(_COUNT_PRESSES + _NOTE_CHANGES + _NEVER_GIVE_UP)
        page.reload()

    def wait(self) -> None:
        self.page.clock.run_for(_A_GOOD_WHILE_MS)

    def double_tap(self, control: Locator, is_drawn=lambda answer: None) -> Sent | None:
        """Check that it presses one control and asks for one change at most, and give that.

        `is_drawn(answer)` waits until the page shows what the first tap has led to.
        """
        page = self.page
        self.wait()
        expect(control).to_be_visible()
        spot = control.evaluate(_MIDDLE)
        assert spot, f"Something lies over {control.evaluate('(it) => it.outerHTML')}"
        page.evaluate("presses = 0; sent = []")

        page.touchscreen.tap(*spot)
        for answer in page.evaluate("Promise.all(sent.map((it) => it.answer))"):
            assert "error" not in answer, answer
            is_drawn(answer)
        page.clock.run_for(GAP_MS)
        self.met_a_button = page.evaluate(_IS_OVER_A_BUTTON, spot)
        page.touchscreen.tap(*spot)

        presses, sent = page.evaluate("[presses, sent.map((it) => [it.path, it.body])]")
        assert (presses, sent[1:]) == (1, [])
        return Sent(*sent[0]) if sent else None
