/** The worker that finds faces in pictures, and the cube in six faces. */

import {
  findFace,
  type FoundFace,
  type Pixels,
  type Rgb,
  type Scan,
  scan,
  scanReadings,
} from "twistle";

import { serve } from "./protocol";

/** The order in which the page asks for the faces. They may come in any other. */
const EXPECTED = { faceOrder: "FRBLUD", refit: true };

const jobs = {
  findFace: ({ frame, size }: { frame: Pixels; size?: number }): FoundFace | undefined =>
    findFace(frame, { size }),
  fromReadings: (readings: Rgb[]): Scan => scanReadings(readings, EXPECTED),
  fromPhotos: (photos: Pixels[]): Scan => scan(photos),
};
export type ScannerJobs = typeof jobs;
serve(jobs);
