/** The camera, and the capture of each new face that it sees held still. */

import { signal } from "@preact/signals";
import type { FoundFace, Point } from "twistle";

import { capture, captured, scanner, size, trouble } from "./faces";
import { pixelsOf } from "./pixels";

const LONGEST_SIDE = 640;
const LEAST_CONFIDENCE = 0.6;
/** A face must look the same for this long, and in this many frames. */
const STILL = { milliseconds: 700, frames: 3 };
/** How far the parts of a sticker's color may drift while it looks the same. */
const DRIFT = 45;

/** What the scanner made of a frame. */
export interface Sighting {
  /** The size of the frame. */
  extent: Point;
  face?: FoundFace;
  /** Whether that face has been captured already. */
  isKnown: boolean;
}

export type CameraState = "off" | "starting" | "on" | "refused" | "missing";
export const camera = signal<CameraState>("off");
export const sighting = signal<Sighting | undefined>(undefined);
/** A camera that faces the user is easier to aim as a mirror. */
export const isMirrored = signal(false);

function looksLike(face: FoundFace, other: FoundFace | undefined): boolean {
  return (
    other?.size === face.size &&
    face.readings.every((color, sticker) =>
      color.every((part, at) => Math.abs(part - other.readings[sticker]![at]!) < DRIFT),
    )
  );
}

/** Waits for the next picture, or in a browser that cannot tell, for the screen's next. */
const nextFrame = (video: HTMLVideoElement): Promise<unknown> =>
  new Promise(
    (resolve) => video.requestVideoFrameCallback?.(resolve) ?? requestAnimationFrame(resolve),
  );

async function watch(video: HTMLVideoElement, stopped: AbortSignal): Promise<void> {
  let steady: { face: FoundFace; since: number; frames: number } | undefined;
  for (let ready = nextFrame(video); await ready;) {
    if (stopped.aborted) return;
    ready = nextFrame(video);
    if (!video.videoWidth) continue;
    const frame = pixelsOf(video, [video.videoWidth, video.videoHeight], LONGEST_SIDE);
    const face = await scanner.ask("findFace", { frame, size: size.peek() });
    if (stopped.aborted) return;
    const isKnown = !!face && captured.peek().some((other) => looksLike(face, other));
    sighting.value = { extent: [frame.width, frame.height], face, isKnown };

    if (!face || isKnown || face.confidence < LEAST_CONFIDENCE) steady = undefined;
    else if (!steady || !looksLike(face, steady.face)) {
      steady = { face, since: performance.now(), frames: 1 };
    } else if (
      ++steady.frames >= STILL.frames &&
      performance.now() - steady.since >= STILL.milliseconds
    ) {
      steady = undefined;
      void capture(face);
    }
  }
}

async function open(): Promise<MediaStream | CameraState> {
  try {
    const video = { facingMode: "environment", width: 1280, height: 720 };
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    // Only a secure origin has `mediaDevices` at all.
    return (error as Error).name === "NotAllowedError" ? "refused" : "missing";
  }
}

/** Shows the camera in `video` and scans it, until `stopped`. */
export async function film(video: HTMLVideoElement, stopped: AbortSignal): Promise<void> {
  const stream = await open();
  if (typeof stream === "string") return void (stopped.aborted || (camera.value = stream));
  const [track] = stream.getVideoTracks();
  const release = (): void => {
    track?.stop();
    sighting.value = undefined;
  };
  if (stopped.aborted) return release();
  stopped.addEventListener("abort", release);
  track?.addEventListener("ended", () => (camera.value = "missing"));
  isMirrored.value = track?.getSettings().facingMode !== "environment";
  video.srcObject = stream;
  camera.value = "on";
  await watch(video, stopped).catch((error: Error) => {
    [camera.value, trouble.value] = ["off", error.message];
  });
}
