"""When text is too faint or too small to be seen."""

import re

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
TINY_POINTS = 3.0  # and below

_LIGHT = 225
_LEAST_CONTRAST = 30
_HEX = re.compile("#?([0-9a-fA-F]{6})")


def from_hex(value: str | None) -> Colour | None:
    if found := _HEX.fullmatch(value or ""):
        red, green, blue = bytes.fromhex(found[1])
        return red, green, blue
    return None


def is_light(colour: Colour) -> bool:
    return min(colour) >= _LIGHT


def blends(ink: Colour, paper: Colour) -> bool:
    return all(abs(one - other) <= _LEAST_CONTRAST for one, other in zip(ink, paper, strict=True))
