"""Scanning."""

import pickle
import struct
import zlib

import numpy as np
import pytest

import twistle

STATE = twistle.State("R U F' D2 L B U' R2 F")
COLORS = {
    "U": (230, 230, 230),
    "R": (180, 20, 30),
    "F": (20, 160, 80),
    "D": (230, 220, 40),
    "L": (245, 120, 20),
    "B": (20, 70, 190),
}
READINGS = np.array([COLORS[letter] for letter in str(STATE)], np.uint8).reshape(6, 3, 3, 3)


def picture(face):
    pixels = np.full((120, 160, 3), 9, np.uint8)
    for row, column in np.ndindex(3, 3):
        pixels[24 + 24 * row :, 48 + 24 * column :][:20, :20] = face[row, column]
    return pixels


def png(pixels):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = struct.pack(">4s2I5B", b"IHDR", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def test_paths_bytes_and_arrays_are_scanned(tmp_path):
    images = [picture(face) for face in READINGS]
    paths = [tmp_path / f"{at}.png" for at in range(6)]
    for path, image in zip(paths, images, strict=True):
        path.write_bytes(png(image))
    scan = twistle.scan(paths, face_order="URFDLB")
    assert (scan.state, scan.colors["F"], scan.doubts) == (STATE, "green", ())
    assert pickle.loads(pickle.dumps(scan)) == scan
    mixed = [paths[5], png(images[4]), np.rot90(images[3]), images[2] / 255, *images[:2]]
    scan = twistle.scan(mixed)
    assert (scan.state, scan.faces[2]) == (STATE, twistle.Placement(face="D", turns=1))


def test_readings_come_as_arrays_lists_and_mappings():
    rows = READINGS.reshape(-1, 3).tolist()
    for readings in (READINGS, rows, dict(enumerate(rows, 1))):
        assert twistle.scan_readings(readings).state == STATE


def test_a_face_is_found_in_a_frame():
    face = twistle.find_face(picture(READINGS[0]))
    assert np.array_equal(face.readings, READINGS[0].reshape(-1, 3))
    assert np.allclose(np.mean(face.outlines[4], axis=0), (82, 58), atol=1)
    assert twistle.find_face(np.zeros((48, 64, 4), np.uint8)) is None


def test_painted_faces_are_fitted():
    stickers = str(STATE)
    (fit, *_) = twistle.fit_faces(stickers[:9][::-1] + stickers[9:])
    assert (fit.stickers, fit.faces[0].turns) == (stickers, 2)


@pytest.mark.parametrize(
    ("last", "code"),
    [
        (picture(READINGS[0]), "duplicate-face"),
        (np.zeros((48, 64, 3)), "no-cube"),
        (np.zeros((48, 64)), "syntax"),
        (np.full((48, 64, 3), 200.0), "syntax"),
        ("no such file.jpg", "io"),
    ],
)
def test_a_bad_image_is_refused(last, code):
    with pytest.raises(twistle.Error) as raised:
        twistle.scan([*map(picture, READINGS[:5]), last])
    assert raised.value.code == code
