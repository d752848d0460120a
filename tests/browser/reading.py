"""Reading a page in another language: what is left in English, and what does not fit."""

import re
from functools import cache

from playwright.sync_api import Page

from treasureboard.games.registry import GAMES
from treasureboard.languages.catalogues import FIELD, forms_of, read
from treasureboard.languages.extraction import own_packages

_WORD = re.compile(r"[^\W\d_]{2,}")
_ALL_THAT_IS_READ = """() => {
    const found = [document.title];
    for (const node of document.querySelectorAll("body *:not(script, noscript, style, svg *)")) {
        if (node.closest(".invitation b, .invitation .code")) continue;
        found.push(...["aria-label", "title", "alt"].map((name) => node.getAttribute(name) ?? ""));
        if (!node.matches(".code")) found.push(node.placeholder ?? "");
        found.push(...[...node.childNodes].filter((it) => it.nodeType === 3).map((it) => it.data));
    }
    return found;
}"""
_SPILLING = """() => {
    const isShown = (it) =>
        it.checkVisibility({ visibilityProperty: true }) && !it.closest("svg, .unseen");
    const rangeOf = (text, from, to) => {
        const range = new Range();
        range.setStart(text, from);
        range.setEnd(text, to);
        return range;
    };
    // Text may scroll, or be cut short with an ellipsis, on purpose.
    const leavesItsBox = (text, { left, right }) => {
        let isNearest = true;
        for (let box = text.parentElement; box; box = box.parentElement) {
            const { display, overflowX, textOverflow } = getComputedStyle(box);
            if (["inline", "contents"].includes(display)) continue;
            if (["auto", "scroll"].includes(overflowX) || textOverflow === "ellipsis") return false;
            const room = box.getBoundingClientRect();
            const isOutside = left < room.left - 2 || right > room.right + 2;
            if (isOutside && (isNearest || box.matches("button, .paper, .panel"))) return true;
            isNearest = false;
        }
        return left < 0 || right > innerWidth;
    };
    // A soft hyphen is a place where a word may break.
    const breaksAWord = (text) => !text.data.includes("\\u00ad") &&
        [...text.data.matchAll(/\\p{L}+/gu)].some(({ 0: word, index }) =>
            rangeOf(text, index, index + word.length).getClientRects().length > 1);
    const buttons = [...document.querySelectorAll(":is(.masthead, .paper) button")].filter(isShown);
    const liesOnAButton = (text, line) => buttons.some((it) => {
        const { left, right, top, bottom } = it.getBoundingClientRect();
        const isNeighbour = it.closest(".paper, .masthead").contains(text) && !it.contains(text);
        return isNeighbour && Math.min(line.right, right) - Math.max(line.left, left) > 2
            && Math.min(line.bottom, bottom) - Math.max(line.top, top) > 2;
    });
    const spills = (text) => breaksAWord(text) ||
        [...rangeOf(text, 0, text.length).getClientRects()].some((line) =>
            line.width > 0 && (leavesItsBox(text, line) || liesOnAButton(text, line)));
    return [...document.querySelectorAll("body *")].filter(isShown)
        .flatMap((node) => [...node.childNodes])
        .filter((it) => it.nodeType === 3 && /\\p{L}{2}/u.test(it.data) && spills(it))
        .map((it) => it.data);
}"""


def foreign_text(page: Page, names: str = "") -> set[str]:
    """Each text, hidden or not, with a word that no translation into the page's language has."""
    language = page.locator("html").get_attribute("lang")
    today = page.evaluate("(it) => new Date().toLocaleString(it, {dateStyle: 'medium'})", language)
    known = _vocabulary(language) | _words(f"{names} {today}")
    return {text for text in page.evaluate(_ALL_THAT_IS_READ) if _words(text) - known}


def spilling_text(page: Page) -> list[str]:
    """Each text that leaves its box, lies on a button, or is broken in the middle of a word."""
    return page.evaluate(_SPILLING)


@cache
def _vocabulary(language: str) -> set[str]:
    texts = ["Treasureboard"]
    texts += re.findall(r"[A-Z]\w+|^\w+$", "\n".join(it.designers for it in GAMES.values()), re.M)
    for package in own_packages():
        for catalogue in package.glob(f"locale/{language}.po"):
            texts += (form for it in read(catalogue) if it.id for form in forms_of(it.string))
        texts += (it.read_text("utf-8") for it in package.glob(f"locale/*.{language}.md"))
    return _words(re.sub(r"<!--.*?-->|`.*?`|\]\(.*?\)", " ", FIELD.sub(" ", " ".join(texts))))


def _words(text: str) -> set[str]:
    """One game keeps its English name, which must not excuse "on" and "the" everywhere."""
    return set(_WORD.findall(text.replace("Crack on the Treasure", "").lower()))
