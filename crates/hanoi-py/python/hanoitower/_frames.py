"""A position as text and as pixels, for the Gymnasium environment."""

from __future__ import annotations

import numpy
from numpy.typing import NDArray

from . import _native

_GROUND = (251, 250, 247)
_WOOD = (138, 143, 152)

# Video encoders want even sides, and most do best with multiples of 16.
_COLUMN, _HEIGHT = 160, 192
_MARGIN, _ROD, _NARROWEST, _THICKEST = 12, 4, 24, 20


def text(stacks: list[list[int]], names: list[str]) -> str:
    """A line for each peg, with its disks from the bottom."""
    width = max(map(len, names))
    return "".join(f"{name:>{width}} |{''.join(f' {disk}' for disk in stack)}\n" for name, stack in zip(names, stacks))


def picture(stacks: list[list[int]]) -> NDArray[numpy.uint8]:
    """Rows of red, green and blue. With more disks than rows of pixels, some share a row."""
    disks = max(2, sum(map(len, stacks)))
    base = _HEIGHT - _MARGIN
    thickness = min(_THICKEST, (base - 2 * _MARGIN) / disks)
    pixels = numpy.full((_HEIGHT, _COLUMN * len(stacks), 3), _GROUND, dtype=numpy.uint8)
    pixels[base : base + _ROD, _MARGIN // 2 : -_MARGIN // 2] = _WOOD
    for peg, stack in enumerate(stacks):
        centre = _COLUMN * peg + _COLUMN // 2
        pixels[base - round(thickness * disks) - _MARGIN : base, centre - _ROD // 2 : centre + _ROD // 2] = _WOOD
        for level, disk in enumerate(stack):
            half = (_NARROWEST + (_COLUMN - _MARGIN - _NARROWEST) * (disk - 1) // (disks - 1)) // 2
            top, bottom = base - round(thickness * (level + 1)), base - round(thickness * level)
            pixels[top:bottom, centre - half : centre + half] = _native.disk_colour(disk)
    return pixels
