import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { FoundFace } from "twistle";

import { camera, film, isMirrored, sighting } from "../scanner/camera";
import { wanted } from "../scanner/faces";
import { Icon } from "./Icon";

const ADVICE = [
  "Hold any face still in view",
  "Now turn the cube left",
  "Turn it left again",
  "Turn it left, to the last side",
  "Now show the top",
  "Now show the bottom",
];

export const fillOf = ({ readings }: FoundFace, sticker: number): string =>
  `rgb(${readings[sticker]?.join(" ")})`;

function Overlay(): JSX.Element | null {
  if (!sighting.value) return null;
  const { extent, face, isKnown } = sighting.value;
  return (
    <svg
      class={isKnown ? "overlay known" : "overlay"}
      viewBox={`0 0 ${extent.join(" ")}`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      {face?.outlines.map((corners, sticker) => (
        <polygon key={sticker} points={corners.join(" ")} fill={fillOf(face, sticker)} />
      ))}
    </svg>
  );
}

function Film(): JSX.Element {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    const filming = new AbortController();
    void film(video.current!, filming.signal);
    return () => {
      filming.abort();
      if (camera.peek() === "on" || camera.peek() === "starting") camera.value = "off";
    };
  }, []);
  return (
    <div class={isMirrored.value ? "film mirrored" : "film"}>
      <video ref={video} autoplay muted playsInline aria-label="What the camera sees" />
      <Overlay />
    </div>
  );
}

/** The camera's picture, with the stickers that the scanner finds in it. */
export function Viewfinder(): JSX.Element {
  const isFilming = camera.value === "on" || camera.value === "starting";
  const advice = camera.value === "on" ? ADVICE[wanted.value] : "Scan all six faces of a cube";
  return (
    <section class="showcase" aria-label="Camera">
      <div class="exhibit viewfinder">{isFilming ? <Film /> : <Icon name="camera" />}</div>
      <div class="caption" role="status" aria-label="Instruction">
        <b>{advice ?? "That was the last face"}</b>
        <small>No picture leaves this device.</small>
      </div>
    </section>
  );
}
