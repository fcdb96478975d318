import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { FoundFace } from "twistle";

import { startPainting } from "../entry";
import { camera, type CameraState, sighting } from "../scanner/camera";
import { capture, captured, discard, trouble, wanted } from "../scanner/faces";
import { isReading, readPhotos } from "../scanner/photos";
import { Sheet } from "../widgets/Sheet";
import { fillOf } from "../widgets/Viewfinder";
import { sentence } from "../words";

const OBSTACLES: Partial<Record<CameraState, string>> = {
  refused: "The page may not use the camera.",
  missing: "No camera could be started.",
};

const seesFace = computed(() => !!sighting.value?.face && wanted.value >= 0);

function Slot({ face, index }: { face?: FoundFace; index: number }): JSX.Element {
  return (
    <button
      aria-label={`Face ${index + 1}${face ? ": take it again" : ""}`}
      aria-current={index === wanted.value}
      disabled={!face}
      style={{ "--layers": face?.size ?? 1 }}
      onClick={() => discard(index)}
    >
      {face?.readings.map((_, at) => <i key={at} style={{ background: fillOf(face, at) }} />) ??
        index + 1}
    </button>
  );
}

function Photos(): JSX.Element {
  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    void readPhotos([...(input.files ?? [])]);
    input.value = "";
  }
  return (
    <label class="button">
      {isReading.value ? "Reading…" : "Choose photographs"}
      <input
        class="unseen"
        type="file"
        accept="image/*"
        multiple
        disabled={isReading.value}
        onChange={onChange}
      />
    </label>
  );
}

function Shutter(): JSX.Element {
  if (OBSTACLES[camera.value]) {
    return (
      <button class="wide primary" onClick={startPainting}>
        Paint the colors instead
      </button>
    );
  }
  if (camera.value === "off") {
    return (
      <button class="wide primary" onClick={() => (camera.value = "starting")}>
        Start the camera
      </button>
    );
  }
  function onClick(): void {
    const face = sighting.peek()?.face;
    if (face) void capture(face);
  }
  return (
    <button class="wide" aria-disabled={!seesFace.value} onClick={onClick}>
      Take this face now
    </button>
  );
}

export function Scan(): JSX.Element {
  const problem = trouble.value ? sentence(trouble.value) : OBSTACLES[camera.value];
  const controls = (
    <>
      <div class="slots" role="group" aria-label="Faces">
        {captured.value.map((face, index) => (
          <Slot key={index} face={face} index={index} />
        ))}
      </div>
      <Shutter />
    </>
  );
  return (
    <Sheet key={problem} controls={controls}>
      {problem && (
        <p class="verdict bad" role="alert">
          {problem}
        </p>
      )}
      <Photos />
      <p class="hint">
        The scanner reads cubes of 2 to 7 layers. Show one face at a time, in any order and any way
        up, in even light.
      </p>
      {OBSTACLES[camera.value] && (
        <button onClick={() => (camera.value = "starting")}>Try the camera again</button>
      )}
    </Sheet>
  );
}
