"""Reading a cube from photographs or color readings."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._errors import InputError
from ._options import FilePath, optional
from ._options import size as bytes_of
from ._puzzle import Puzzle
from ._state import State
from ._stored import Stored

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Image: TypeAlias = "FilePath | bytes | ArrayLike"
Reading: TypeAlias = Sequence[float]


@dataclass(frozen=True, kw_only=True)
class Placement(Stored):
    """Where one of the given faces lies on the cube."""

    face: str
    """One of the letters URFDLB."""
    turns: int
    """The clockwise quarter turns that make it upright as in the net."""


@dataclass(frozen=True, kw_only=True)
class Scan(Stored):
    """The likeliest legal cube."""

    state: State
    puzzle: Puzzle
    colors: dict[str, str]
    """The name of the color that each letter stands for."""
    palette: dict[str, str]
    """The same colors as they were seen, as `#rrggbb`."""
    doubts: tuple[int, ...]
    """The stickers that could well be another color, as indexes into `str(state)`."""
    alternatives: tuple[State, ...]
    """The other cubes that the faces fit together as, likeliest first."""
    faces: tuple[Placement, ...]
    """Where each face went, in the order in which they were given."""


@dataclass(frozen=True, kw_only=True)
class FoundFace(Stored):
    """One face of a cube. Its stickers come row by row, upright as in the image."""

    size: int
    confidence: float
    """How much it looks like a face, up to 1."""
    readings: tuple[tuple[int, int, int], ...]
    """The red, green and blue of each sticker."""
    outlines: tuple[tuple[tuple[float, float], ...], ...]
    """The x and y of each sticker's corners, clockwise from the top left."""


@dataclass(frozen=True, kw_only=True)
class FittedFaces(Stored):
    """A legal cube that is made by turning or exchanging whole faces."""

    stickers: str
    """In the order of facelets, in the symbols that were given."""
    faces: tuple[Placement, ...]
    """Where each of the faces URFDLB went."""


def scan(
    images: Iterable[Image],
    *,
    face_order: str | None = None,
    refit: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Scan:
    """Read a cube of 2 to 7 layers from six photographs, one of each face.

    Each is a PNG or JPEG file, as a path or as bytes, or an array of height x width x RGB. The
    faces may come in any order and turned any way, unless `face_order`, such as `ULFRBD`, says
    that they come so and upright. With `refit` that order is only what is expected. `threads` and
    `memory` cap the decoding of six paths.
    """
    if isinstance(images, str | bytes | os.PathLike):
        raise TypeError("a scan takes a list of six images")
    given = list(images)
    scanner = _native.Scanner(face_order, refit, optional("threads", threads, 1), bytes_of(memory))
    paths = [image for image in given if isinstance(image, str | os.PathLike)]
    if len(paths) == len(given):
        return _scan(scanner.files(paths))
    return _scan(scanner.photos([_photo(image) for image in given]))


def scan_readings(
    readings: Iterable[Reading] | Mapping[Any, Reading] | ArrayLike,
    *,
    face_order: str | None = None,
    refit: bool = False,
) -> Scan:
    """Read a cube from the red, green and blue of each sticker: face after face, row by row.

    `readings` is a list of triples on any scale, a mapping of them keyed from 1, or an array whose
    last axis has length 3. The other arguments are as for `scan`.
    """
    given: Any = readings
    if isinstance(given, Mapping):
        plain: object = {str(key): list(map(float, rgb)) for key, rgb in given.items()}
    else:
        is_grid = getattr(given, "ndim", 0) > 2
        rows = given.reshape(-1, given.shape[-1]) if is_grid else given
        plain = [list(map(float, rgb)) for rgb in rows]
    return _scan(_native.Scanner(face_order, refit, None, None).readings(json.dumps(plain)))


def find_face(image: Image, *, size: int | None = None) -> FoundFace | None:
    """Return the face that is turned to the camera in one frame. A known `size` makes it surer."""
    found = _photo(image).find_face(optional("size", size, 2, 7))
    if found is None:
        return None
    return FoundFace(
        size=found["size"],
        confidence=found["confidence"],
        readings=tuple(found["readings"]),
        outlines=tuple(found["outlines"]),
    )


def fit_faces(stickers: str) -> list[FittedFaces]:
    """Return the legal cubes that turning or exchanging whole faces makes, least change first."""
    return [
        FittedFaces(stickers=fit["stickers"], faces=_placements(fit))
        for fit in _native.fit_faces(stickers)
    ]


def _photo(image: Image) -> _native.Photo:
    if isinstance(image, str | os.PathLike):
        return _native.Photo.open(image)
    if isinstance(image, bytes):
        return _native.Photo.decode(image)
    import numpy as np

    pixels = np.asarray(image)
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise InputError(f"an image has the shape (height, width, 3), not {pixels.shape}", "syntax")
    if pixels.dtype != np.uint8:
        most = 1 if pixels.dtype.kind == "f" else 255
        if pixels.dtype.kind not in "fiu" or not ((pixels >= 0) & (pixels <= most)).all():
            raise InputError("pixels are integers from 0 to 255, or floats from 0 to 1", "syntax")
        pixels = (pixels * (255 / most)).round().astype(np.uint8)
    return _native.Photo(pixels.shape[1], pixels.shape[0], pixels.tobytes())


def _placements(record: dict[str, Any]) -> tuple[Placement, ...]:
    return tuple(Placement(**face) for face in record["faces"])


def _scan(record: dict[str, Any]) -> Scan:
    puzzle = Puzzle(record["puzzle"])
    return Scan(
        state=State(record["state"], puzzle, format="facelets"),
        puzzle=puzzle,
        colors=record["colors"],
        palette=record["palette"],
        doubts=tuple(record["doubts"]),
        alternatives=tuple(State(it, puzzle, format="facelets") for it in record["alternatives"]),
        faces=_placements(record),
    )
