"""The build guide's two wiring diagrams, as SVG."""

from collections.abc import Iterator
from html import escape

from hardware import dimensions as d
from hardware.dimensions import Point
from hardware.electronics import board

_INK, _PAPER, _BOARD, _PART, _CABLE = "#22302b", "#fffdf7", "#dcebdd", "#f6e7c1", "#8a4b16"


def _svg(size: Point, title: str, marks: Iterator[str]) -> str:
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' font-family="sans-serif" font-size="14" fill="{_INK}">\n<title>{title}</title>\n'
        f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>\n'
        + "\n".join(marks)
        + "\n</svg>\n"
    )


def _text(text: str, at: Point, anchor: str = "middle", size: int = 14) -> str:
    place = f'x="{at[0]:g}" y="{at[1] + size / 3:.0f}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}">{escape(text)}</text>'


def _dashes(is_dashed: bool) -> str:
    return ' stroke-dasharray="6 4"' if is_dashed else ""


def _box(text: str, at: Point, size: Point, fill: str = _PART, *, is_dashed: bool = False) -> str:
    (x, y), (width, height) = at, size
    return (
        f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width}" height="{height}"'
        f' rx="6" fill="{fill}" stroke="{_INK}"{_dashes(is_dashed)}/>{_text(text, at)}'
    )


def _wire(*points: Point, width: int = 2, is_dashed: bool = False) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    style = f'fill="none" stroke="{_CABLE}" stroke-width="{width}"{_dashes(is_dashed)}'
    return f'<polyline points="{path}" {style}/>'


def wiring() -> str:
    return _svg((1000, 600), "What plugs into each of the hub's sockets", _wiring())


def _wiring() -> Iterator[str]:
    hub = board.load("hub")
    modules, racks = hub.labels("MODULE"), hub.labels("RACK") + hub.labels("READER")
    yield _box("", (500, 290), (500, 300), _BOARD)
    yield _text("Hub", (500, 290), size=28)
    for index, label in enumerate(modules):
        x, is_extra = 314 + 124 * index, index > 0
        yield _wire((x, 70), (x, 140), width=9, is_dashed=is_extra)
        yield _box(f"{label.split()[-1]} module", (x, 46), (112, 48), _BOARD, is_dashed=is_extra)
        yield _text(label, (x, 156), size=12)
    yield _text(f"{len(hub.socket(modules[0]).nets)}-way ribbons", (296, 105), "end")
    for index, label in enumerate(racks):
        x = 295 + 82 * index
        yield _wire((x, 440), (x, 505), width=5, is_dashed=True)
        yield _box(label.capitalize(), (x, 525), (74, 40), _BOARD, is_dashed=True)
        yield _text(label, (x, 424), size=12)
    yield _text(f"{len(hub.socket(racks[0]).nets)}-way ribbons", (280, 474), "end")
    for index, (socket, cable, thing) in enumerate(
        (
            ("5 V 3 A", "USB-C", "5 V supply"),
            ("MOTOR", "its own plug", "Flipper's motor"),
            ("INDEX", "XH-2", "Flipper's reed"),
            ("COVER", "XH-2", "Cover's reed"),
            ("BUZZER", "XH-2", "Buzzer"),
            ("RASPBERRY PI", "40-way", "Pi's header"),
            ("The Pico's socket", "USB", "Pi's USB port"),
            ("PANEL", "XH-10", "Die and buttons"),
            ("SHUTDOWN", "XH-2", "Shutdown button"),
        )
    ):
        east, row = divmod(index, 5)
        side, y = 1 if east else -1, 194 + 48 * row
        yield _wire((500 + side * 250, y), (500 + side * 350, y), width=9 if "way" in cable else 2)
        yield _text(cable, (500 + side * 300, y - 14), size=12)
        yield _box(thing, (500 + side * 420, y), (140, 36))
        yield _text(socket, (500 + side * 240, y), "end" if east else "start", 12)
    yield _text("Solid: the starter kit. Dashed: added for the full kit.", (500, 578))


def trial() -> str:
    return _svg((820, 290), "The one-square trial", _trial())


def _trial() -> Iterator[str]:
    yield _text("Wiring, with the marked face towards you", (210, 22), size=16)
    yield _box("DRV5055A1", (210, 76), (120, 56))
    yield _wire((170, 104), (170, 215), (125, 215))
    yield _wire((210, 104), (210, 245), (125, 245))
    yield _wire((210, 245), (295, 245))
    yield _wire((250, 104), (250, 215), (295, 215))
    yield _box("Pico, on USB", (70, 230), (110, 64), _BOARD)
    yield _box("Voltmeter", (350, 230), (110, 64))
    for x, pin in ((166, "VCC"), (206, "GND"), (246, "OUT")):
        yield _text(pin, (x, 122), "end", 12)
    for at, pin in (
        ((146, 204), "pin 36"),
        ((166, 258), "pin 38"),
        ((280, 204), "+"),
        ((280, 258), "-"),
    ):
        yield _text(pin, at, size=12)

    scale, floor = 9, 200
    yield _text("From the side", (625, 22), size=16)
    coin = d.COIN_DIAMETER * scale, d.COIN_THICKNESS * scale
    underside = floor - d.WELL_Z * scale
    yield _box("Coin", (580, underside - coin[1] / 2), coin)
    yield f'<rect x="562" y="{floor - 12}" width="36" height="12"/>'
    yield _wire((460, floor), (790, floor), width=1)
    yield _wire((700, underside), (712, underside), (712, floor), width=1)
    yield _text(f"{d.WELL_Z:g} mm", (720, (floor + underside) / 2), "start")
    yield _text("Sensor, face up", (580, floor + 18))
