"""When text is too faint or too small to be seen."""

import re
from collections.abc import Iterable
from typing import NamedTuple

Colour = tuple[int, int, int]
Paper = Colour | None  # None where a picture, shape or table style may lie behind the text

WHITE: Colour = (255, 255, 255)
SOME_COLOUR: Colour = (128, 128, 128)  # stands for any fill against which text shows
TINY_POINTS = 3.0  # and below

_LIGHT = 225
_LEAST_CONTRAST = 30
_HEX = re.compile("#?([0-9a-fA-F]{6})")


class Look(NamedTuple):
    vanished: bool = False
    tiny: bool = False
    squeezed: bool = False
    ink: Colour | None = None  # None is "automatic", which always shows
    shade: Colour | None = None
    highlight: Colour | None = None

    def hiding(self, paper: Paper) -> bool | None:
        """None for text that shows; for hidden text, whether it takes up room."""
        if self.vanished or self.tiny or self.squeezed:
            return False
        behind = self.highlight or self.shade or paper
        return True if self.ink and behind and blends(self.ink, behind) else None


def implied_paper(runs: Iterable[tuple[str, Look]]) -> Paper:
    """Whatever lies behind a paragraph must be light if most of its text is dark."""
    balance = sum(-len(text) if look.ink and is_light(look.ink) else len(text) for text, look in runs)
    return WHITE if balance > 0 else None


def from_hex(value: str | None) -> Colour | None:
    if found := _HEX.fullmatch(value or ""):
        red, green, blue = bytes.fromhex(found[1])
        return red, green, blue
    return None


def is_light(colour: Colour) -> bool:
    return min(colour) >= _LIGHT


def blends(ink: Colour, paper: Colour) -> bool:
    return all(abs(one - other) <= _LEAST_CONTRAST for one, other in zip(ink, paper, strict=True))
