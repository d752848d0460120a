"""Draw meshes as a shaded picture with ink lines. It needs no display and no graphics card."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import trimesh
from PIL import Image, ImageColor, ImageDraw, ImageFont

_PAPER = "#fbf8f1"
_INK = "#2b2620"

_WIDTH = 1100
_OVERSAMPLING = 2
_MARGIN = 36
_LIGHT = np.array((-0.35, 0.55, 0.76))
"""In the viewer's frame: from above the left shoulder."""
_CREASE = np.cos(np.radians(24))
_COLOURS = 128


class Shown(NamedTuple):
    mesh: trimesh.Trimesh
    colour: str


class Label(NamedTuple):
    text: str
    at: tuple[float, float, float]
    """Of its middle."""


class Scene(NamedTuple):
    shown: Sequence[Shown]
    labels: Sequence[Label] = ()
    turn: float = 25
    """Degrees that the viewer has walked anticlockwise from due south."""
    rise: float = 40
    """Degrees above the table."""


def picture(scene: Scene) -> Image.Image:
    turn, rise = np.radians((scene.turn, scene.rise))
    right = np.array((np.cos(turn), np.sin(turn), 0))
    towards = np.array((np.sin(turn) * np.cos(rise), -np.cos(turn) * np.cos(rise), np.sin(rise)))
    view = np.column_stack((right, np.cross(towards, right), towards))

    corners = np.concatenate([each.mesh.triangles for each in scene.shown]) @ view
    normals = np.concatenate([each.mesh.face_normals for each in scene.shown]) @ view
    owners = np.repeat(range(len(scene.shown)), [len(each.mesh.faces) for each in scene.shown])
    anchors = np.array([label.at for label in scene.labels]).reshape(-1, 3) @ view
    seen = np.concatenate((corners.reshape(-1, 3), anchors))
    low, high = seen.min(axis=0), seen.max(axis=0)
    scale = (_WIDTH - 2 * _MARGIN) / (high[0] - low[0])
    size = (_WIDTH, round((high[1] - low[1]) * scale) + 2 * _MARGIN)

    def on_paper(points: np.ndarray) -> np.ndarray:
        moved = (points - (low[0], high[1], 0)) * (scale, -scale, scale)
        return moved + np.array((_MARGIN, _MARGIN, 0))

    facing = normals[:, 2] > 1e-3
    shape = (size[1] * _OVERSAMPLING, _WIDTH * _OVERSAMPLING)
    nearest, depth = _rasterise(on_paper(corners[facing]) * _OVERSAMPLING, shape)
    colours = np.array([ImageColor.getrgb(each.colour) for each in scene.shown])
    image = _paint(nearest, depth, normals[facing], owners[facing], colours).reduce(_OVERSAMPLING)

    pen, font = ImageDraw.Draw(image), ImageFont.load_default(17)
    for label, (x, y, _) in zip(scene.labels, on_paper(anchors), strict=True):
        pen.text((x, y), label.text, _INK, font, "mm", stroke_width=3, stroke_fill=_PAPER)
    return image.quantize(_COLOURS, Image.Quantize.FASTOCTREE)


def _runs(first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """List the pixels whose centres lie in each span, with the span that each came from."""
    start = np.ceil(first - 0.5).astype(int)
    counts = np.maximum(np.ceil(last - 0.5).astype(int) - start, 0)
    span = np.repeat(np.arange(len(counts)), counts)
    return span, start[span] + np.arange(len(span)) - (np.cumsum(counts) - counts)[span]


def _rasterise(corners: np.ndarray, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """Find each pixel's nearest triangle, or -1, and how near that is."""
    triangle, row = _runs(corners[..., 1].min(axis=1), corners[..., 1].max(axis=1))
    start, end = corners[triangle], np.roll(corners, 1, axis=1)[triangle]
    with np.errstate(divide="ignore", invalid="ignore"):
        along = (row[:, None] + 0.5 - start[..., 1]) / (end[..., 1] - start[..., 1])
        crossing = start[..., 0] + along * (end[..., 0] - start[..., 0])
    crosses = (along >= 0) & (along <= 1)
    left = np.where(crosses, crossing, shape[1]).min(axis=1)
    span, column = _runs(left, np.where(crosses, crossing, 0).max(axis=1))
    triangle, row = triangle[span], row[span]

    plane = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    slope = -plane[:, :2] / plane[:, 2:]
    level = corners[:, 0, 2] - (slope * (corners[:, 0, :2] - 0.5)).sum(axis=1)
    nearness = level[triangle] + slope[triangle, 0] * column + slope[triangle, 1] * row

    pixel = row * shape[1] + column
    depth, nearest = np.full(shape[0] * shape[1], -1e9), np.full(shape[0] * shape[1], -1)
    np.maximum.at(depth, pixel, nearness)
    wins = nearness == depth[pixel]
    nearest[pixel[wins]] = triangle[wins]
    return nearest.reshape(shape), depth.reshape(shape)


def _paint(
    nearest: np.ndarray,
    depth: np.ndarray,
    normals: np.ndarray,
    owners: np.ndarray,
    colours: np.ndarray,
) -> Image.Image:
    lit = colours[owners] * (0.55 + 0.5 * np.clip(normals @ _LIGHT, 0, 1))[:, None]
    # The paper is one more triangle, the last, so that -1 finds it.
    pixels = np.vstack((lit.clip(0, 255), ImageColor.getrgb(_PAPER))).astype(np.uint8)[nearest]
    normal = np.vstack((normals, (0, 0, 1))).astype(np.float32)[nearest]
    owner = np.append(owners, -1)[nearest]
    ink = np.zeros(nearest.shape, dtype=bool)
    for axis in (0, 1):
        ink |= owner != np.roll(owner, 1, axis)
        ink |= (normal * np.roll(normal, 1, axis)).sum(axis=2) < _CREASE
        ink |= abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > 4
    pixels[ink] = ImageColor.getrgb(_INK)
    return Image.fromarray(pixels)
