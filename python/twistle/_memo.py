"""Blindfold memos."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._puzzle import PuzzleLike
from ._state import State, StateLike
from ._stored import Stored


@dataclass(frozen=True, kw_only=True)
class Memo(Stored):
    """The letters that solve a cube, in pairs."""

    orbits: dict[str, str]
    """The letters of `corners`, `edges`, `wings`, `x-centers` and so on."""
    parity: bool
    """Whether the corners take an odd number of swaps."""
    rotation: str
    """What brings an odd cube's centers home, before the memo."""

    @property
    def corners(self) -> str:
        """The letters of the corners."""
        return self.orbits["corners"]

    @property
    def edges(self) -> str:
        """The letters of the edges. An even cube has none."""
        return self.orbits.get("edges", "")


def memo(
    state: StateLike,
    puzzle: PuzzleLike = None,
    *,
    buffers: str | None = None,
    letters: str | None = None,
) -> Memo:
    """Trace a cube as swaps with a buffer for each kind of piece.

    `buffers` lists stickers, by default `"UFR,UF,UFr,Ufr,Uf"`. `letters` are 24 in the order of
    Speffz, or 24 for the corners, a comma, and 24 for the edges.

    >>> memo("U").corners
    'BA D'
    """
    orbits, parity, rotation = _native.memo(State(state, puzzle)._native, buffers, letters)
    return Memo(orbits=dict(orbits), parity=parity, rotation=rotation)
