"""Places, routes and fills one board. It runs in KiCad's Python, and reads a pickled `Board`."""

import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pcbnew

from hardware import dimensions as d
from hardware.dimensions import Point
from hardware.electronics import copper
from hardware.electronics.circuit import GROUND, Board, Legend
from hardware.electronics.grid import VIA, Pad
from hardware.electronics.kinds import OWN_LIBRARY
from hardware.electronics.router import Router

_COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
_STITCH_EVERY = 12
"""Cells between the vias that join the two layers' ground."""
_mm = pcbnew.FromMM


def _vector(point: Point) -> Any:
    return pcbnew.VECTOR2I(round(point[0] * 1e6), round(point[1] * 1e6))


class Pcb:
    def __init__(self, board: Board, folder: Path) -> None:
        pcbnew.KIID.SeedGenerator(1)
        self._board = board
        self._folder = folder
        self._file = str(folder / f"{board.name}.kicad_pcb")
        self._pcb = pcbnew.NewBoard(self._file)
        self._nets: dict[str, Any] = {}
        self._footprints: list[Any] = []

    def build(self) -> None:
        self._place()
        self._outline()
        self._label()
        router = Router(self._board, [*self._pads()])
        router.route()
        for net in router.nets:
            for track in copper.tracks(router.grid, net):
                self._track(net.name, track)
            for at, diameter in copper.vias(router.grid, net):
                self._via(net.name, at, diameter)
        self._pour(router)
        pcbnew.SaveBoard(self._file, self._pcb, True)

    def _net(self, name: str) -> Any:
        if name not in self._nets:
            self._nets[name] = pcbnew.NETINFO_ITEM(self._pcb, name)
            self._pcb.Add(self._nets[name])
        return self._nets[name]

    def _place(self) -> None:
        """Give each pad the net that KiCad found on its pin in the schematic."""
        netlist = ElementTree.parse(self._folder / "netlist.xml")
        nets = {
            (node.get("ref"), node.get("pin")): net.attrib["name"].replace("/", "{slash}")
            for net in netlist.iter("net")
            for node in net
        }
        paths = {
            part.get("ref"): sheet.attrib["tstamps"] + part.findtext("tstamps", "")
            for part in netlist.iter("comp")
            for sheet in part.iter("sheetpath")
        }
        for part in self._board.parts:
            name = part.kind.footprint.split(":")[1]
            footprint = pcbnew.FootprintLoad(str(self._folder / f"{OWN_LIBRARY}.pretty"), name)
            self._pcb.Add(footprint)
            footprint.SetFPID(pcbnew.LIB_ID(OWN_LIBRARY, name))
            footprint.SetPath(pcbnew.KIID_PATH(paths[part.reference]))
            footprint.SetReference(part.reference)
            footprint.SetValue(part.kind.value)
            footprint.SetPosition(_vector(part.at))
            if part.is_underneath:
                footprint.Flip(footprint.GetPosition(), pcbnew.FLIP_DIRECTION_LEFT_RIGHT)
            footprint.SetOrientationDegrees(part.angle)
            for pad in footprint.Pads():
                if pad.GetNumber():
                    pad.SetNet(self._net(nets[part.reference, pad.GetNumber()]))
            self._footprints.append(footprint)

    def _outline(self) -> None:
        edge = pcbnew.PCB_SHAPE(self._pcb, pcbnew.SHAPE_T_RECT)
        edge.SetEnd(_vector(self._board.size))
        edge.SetLayer(pcbnew.Edge_Cuts)
        edge.SetWidth(_mm(0.1))
        self._pcb.Add(edge)
        for number, at in enumerate(self._board.holes, 1):
            hole = pcbnew.FootprintLoad(str(self._folder / f"{OWN_LIBRARY}.pretty"), "Hole")
            self._pcb.Add(hole)
            hole.SetFPID(pcbnew.LIB_ID(OWN_LIBRARY, "Hole"))
            hole.SetReference(f"H{number}")
            hole.SetPosition(_vector(at))

    def _pads(self) -> Iterator[Pad]:
        for footprint in self._footprints:
            for pad in footprint.Pads():
                box = pad.GetBoundingBox()
                layers = tuple(side for side, layer in enumerate(_COPPER) if pad.IsOnLayer(layer))
                net = pad.GetNetname()
                yield Pad(net, pcbnew.ToMM(box.GetCenter()), pcbnew.ToMM(box.GetSize()), layers)
            for zone in footprint.Zones():
                if zone.GetDoNotAllowTracks():
                    box = zone.GetBoundingBox()
                    yield Pad("", pcbnew.ToMM(box.GetCenter()), pcbnew.ToMM(box.GetSize()), (0, 1))
        for at in self._board.holes:
            yield Pad("", at, (d.MOUNTING_KEEP_OUT,) * 2, (0, 1))

    def _label(self) -> None:
        """Print the legends, then each reference in the first free place around its part."""
        taken = [self._legend(legend).GetBoundingBox() for legend in self._board.legends]
        bodies = [footprint.GetBoundingBox(False) for footprint in self._footprints]
        taken += bodies
        for x, y in self._board.holes:
            taken.append(pcbnew.BOX2I(_vector((x - 3, y - 3)), _vector((6, 6))))
        inside = pcbnew.BOX2I(_vector((0, 0)), _vector(self._board.size))
        for footprint, body in zip(self._footprints, bodies, strict=True):
            text = footprint.Reference()
            _set_size(text, 1.0)
            for at, angle in _places_around(body, text):
                text.SetTextAngleDegrees(angle)
                text.SetPosition(at)
                box = text.GetBoundingBox()
                box.Inflate(-_mm(0.15))
                if inside.Contains(box) and not any(box.Intersects(other) for other in taken):
                    break
            else:
                raise ValueError(f"There is no room to print {text.GetText()}. Move it")
            taken.append(box)

    def _legend(self, legend: Legend) -> Any:
        text = pcbnew.PCB_TEXT(self._pcb)
        text.SetText(legend.text)
        text.SetPosition(_vector(legend.at))
        text.SetLayer(pcbnew.B_SilkS if legend.is_underneath else pcbnew.F_SilkS)
        text.SetMirrored(legend.is_underneath)
        _set_size(text, legend.size)
        self._pcb.Add(text)
        return text

    def _track(self, net: str, track: copper.Track) -> None:
        item = pcbnew.PCB_TRACK(self._pcb)
        item.SetStart(_vector(track.start))
        item.SetEnd(_vector(track.end))
        item.SetWidth(_mm(track.width))
        item.SetLayer(_COPPER[track.layer])
        item.SetNet(self._net(net))
        self._pcb.Add(item)

    def _via(self, net: str, at: Point, diameter: float) -> Any:
        via = pcbnew.PCB_VIA(self._pcb)
        via.SetPosition(_vector(at))
        via.SetWidth(_mm(diameter))
        via.SetDrill(_mm(diameter / 2))
        via.SetNet(self._net(net))
        self._pcb.Add(via)
        return via

    def _pour(self, router: Router) -> None:
        """Flood both layers with ground, and stitch them wherever both floods reach."""
        grid = router.grid
        width, height = self._board.size
        zones = []
        for layer in _COPPER:
            zone = pcbnew.ZONE(self._pcb)
            zone.SetLayer(layer)
            zone.SetNet(self._net(GROUND))
            zone.SetLocalClearance(_mm(0.3))
            zone.SetThermalReliefGap(_mm(0.3))
            zone.SetThermalReliefSpokeWidth(_mm(0.35))
            zone.Outline().NewOutline()
            for corner in ((0, 0), (width, 0), (width, height), (0, height)):
                zone.Outline().Append(_vector(corner))
            self._pcb.Add(zone)
            zones.append(zone)
        stitches = [
            self._via(GROUND, grid.point(cell), VIA)
            for row in range(_STITCH_EVERY // 2, grid.rows, _STITCH_EVERY)
            for column in range(_STITCH_EVERY // 2, grid.columns, _STITCH_EVERY)
            if router.is_clear(cell := row * grid.columns + column)
        ]
        self._fill()
        for via in stitches:
            if not all(z.HitTestFilledArea(z.GetLayer(), via.GetPosition()) for z in zones):
                self._pcb.Remove(via)
        self._fill()

    def _fill(self) -> None:
        self._pcb.BuildConnectivity()
        pcbnew.ZONE_FILLER(self._pcb).Fill(self._pcb.Zones())


def _set_size(text: Any, size: float) -> None:
    text.SetTextSize(_vector((size, size)))
    text.SetTextThickness(_mm(0.15 * size))


def _places_around(body: Any, text: Any) -> Iterator[tuple[Any, int]]:
    x, y = pcbnew.ToMM(body.GetCenter())
    across, down = (length / 2 + 0.8 for length in pcbnew.ToMM(body.GetSize()))
    length = len(text.GetText()) / 2
    for east, south, angle in (
        (0, -down, 0),
        (0, down, 0),
        (across + length - 0.5, 0, 0),
        (-across - length + 0.5, 0, 0),
        (across, 0, 90),
        (-across, 0, 90),
        (0, -down - length, 90),
        (0, down + length, 90),
    ):
        yield _vector((x + east, y + south)), angle


if __name__ == "__main__":
    Pcb(pickle.load(sys.stdin.buffer), Path(sys.argv[1])).build()
