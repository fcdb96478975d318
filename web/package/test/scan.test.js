import assert from "node:assert/strict";
import { test } from "node:test";

import { findFace, fitFaces, init, scan, scanReadings } from "twistle";

await init();

const STATE = "FUDRUDFFLBLLBRDRDUUUUBFLBFBDLURDRDRLRURULDFFRBBDFBLFBL";
const COLORS = {
  U: [230, 230, 230],
  R: [180, 20, 30],
  F: [20, 160, 80],
  D: [230, 220, 40],
  L: [245, 120, 20],
  B: [20, 70, 190],
};
const FACES = STATE.match(/.{9}/g);

/** Draws a face in the middle of a black frame. */
function frame(face) {
  const data = new Uint8ClampedArray(120 * 120 * 4);
  for (let y = 24; y < 96; y++) {
    for (let x = 24; x < 96; x++) {
      const letter = face[3 * Math.floor(y / 24) + Math.floor(x / 24) - 4];
      if (x % 24 >= 4 && y % 24 >= 4) data.set(COLORS[letter], 4 * (120 * y + x));
    }
  }
  return { width: 120, height: 120, data };
}

test("photographs are scanned in any order", () => {
  const found = scan(FACES.map(frame).reverse());
  assert.deepEqual([found.state, found.puzzle, found.colors.F], [STATE, "3x3x3", "green"]);
  assert.throws(() => scan([...FACES.slice(1), FACES[1]].map(frame)), { code: "duplicate-face" });
});

test("the faces of a camera's frames make a cube", () => {
  const readings = FACES.flatMap((face) => findFace(frame(face), { size: 3 }).readings);
  assert.equal(scanReadings(readings, { faceOrder: "URFDLB", refit: true }).state, STATE);
  assert.equal(findFace({ width: 40, height: 30, data: new Uint8Array(4800) }), undefined);
  assert.throws(() => findFace({ width: 40, height: 30, data: new Uint8Array(7) }), {
    code: "syntax",
  });
});

test("a face that was painted upside down is turned back", () => {
  const [fit] = fitFaces([...FACES[0]].reverse().join("") + STATE.slice(9));
  assert.deepEqual([fit.stickers, fit.faces[0]], [STATE, { face: "U", turns: 2 }]);
});
