"""SVG at true size, for a cutter or a printer. Points are given with y north; SVG's runs south."""

from hardware import dimensions as d
from hardware.mechanics.plan import Area


def page(area: Area, *elements: str) -> str:
    width, height = area.east - area.west, area.north - area.south
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm" '
        f'viewBox="{area.west:g} {_down(area.north):g} {width:g} {height:g}">'
    )
    return "\n".join((opening, *elements, "</svg>\n"))


def circle(at: d.Point, diameter: float, style: str = "") -> str:
    return f'<circle cx="{at[0]:g}" cy="{_down(at[1]):g}" r="{diameter / 2:g}" {style}/>'


def rectangle(area: Area, corners: float = 0, style: str = "") -> str:
    return (
        f'<rect x="{area.west:g}" y="{_down(area.north):g}" width="{area.east - area.west:g}" '
        f'height="{area.north - area.south:g}" rx="{corners:g}" {style}/>'
    )


def _down(y: float) -> float:
    # Unlike -y, this never gives a negative zero.
    return 0 - y
