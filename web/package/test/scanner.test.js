import assert from "node:assert/strict";
import { test } from "node:test";

import { init, scanReadings } from "twistle";

await init(new URL(import.meta.resolve("twistle/scanner.wasm")));

test("the scanner's module reads a cube by itself", () => {
  const state = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";
  const colors = {
    U: [230, 230, 220],
    R: [180, 30, 40],
    F: [30, 150, 70],
    D: [230, 210, 40],
    L: [240, 120, 30],
    B: [25, 80, 180],
  };
  const readings = [...state].map((face) => colors[face]);
  assert.equal(scanReadings(readings, { faceOrder: "URFDLB" }).state, state);
  assert.throws(() => scanReadings(readings.slice(1)), { name: "TwistleError" });
});
