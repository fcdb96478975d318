import type { CSSProperties, JSX } from "preact";
import type { Vector } from "twistle";

import { BLANK, type Color, colorOf } from "../colors";
import type { Pose } from "../entry";
import { pointer } from "../model/painter";
import { shapeOf, type Tile } from "../model/shape";
import { best, cross, dot, type Point } from "../model/space";
import { flagOf, painting, paintSticker, palette } from "../painting";
import { model } from "../position";
import { hasLetters } from "../settings";

const ARROWS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
/** The picture's units to one of the solid's. Browsers round very small type. */
const SCALE = 100;

export const swatch = ({ fill, ink }: Color): CSSProperties => ({ background: fill, color: ink });

const flat = ({ front, up }: Pose, point: Vector): Point => [
  SCALE * dot(point, cross(up, front)),
  -SCALE * dot(point, up),
];

/** Returns the stickers of a face, row by row as it is held. */
function tilesOf(pose: Pose): Tile[] {
  const tiles = shapeOf(model.value.solid).tiles.filter(({ face }) => face === pose.face);
  const top = ({ outline }: Tile): number =>
    Math.round(Math.min(...outline.map((point) => flat(pose, point)[1])) + 0.25);
  return tiles.sort((a, b) => top(a) - top(b) || flat(pose, a.middle)[0] - flat(pose, b.middle)[0]);
}

function frame(pose: Pose, tiles: Tile[]): string {
  const corners = tiles.flatMap(({ outline }) => outline.map((point) => flat(pose, point)));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top].join(" ");
}

function Sticker({ pose, tile }: { pose: Pose; tile: Tile }): JSX.Element {
  const { fill, ink, letter } = colorOf(painting.value.colors[tile.index]);
  const points = (outline: Vector[]): string => outline.map((it) => flat(pose, it)).join(" ");
  const [[x, y], size] = [flat(pose, tile.middle), SCALE * tile.radius];
  const turn = tile.isCenter ? painting.value.centerTurns[tile.face] : undefined;
  const flag = flagOf.value(tile.index);
  const rim = 2.4 * SCALE * shapeOf(model.value.solid).rim;
  const text = (hasLetters() ? letter : "") + (flag ?? "");
  return (
    <>
      <polygon class="cell" points={points(tile.outline)} />
      <polygon points={points(tile.core)} fill={fill} stroke={fill} stroke-width={rim} />
      {turn !== undefined && <polygon points={points(pointer(tile, turn))} fill={ink} />}
      {flag && <circle cx={x} cy={y} r={0.55 * size} stroke-width={0.08 * size} />}
      <text x={x} y={y + 0.26 * size} font-size={0.72 * size} fill={flag ? "#fff" : ink}>
        {text}
      </text>
    </>
  );
}

export function Thumbnail({ pose }: { pose: Pose }): JSX.Element {
  const tiles = tilesOf(pose);
  return (
    <svg class="face" viewBox={frame(pose, tiles)} aria-hidden="true">
      {tiles.map((tile) => (
        <Sticker key={tile.index} pose={pose} tile={tile} />
      ))}
    </svg>
  );
}

/** Returns the nearest other sticker in a direction, or this one if there is none. */
function neighbor(pose: Pose, tiles: Tile[], from: Tile, [right, down]: Point): Tile {
  const [x, y] = flat(pose, from.middle);
  return best([from, ...tiles], (tile) => {
    const [toX, toY] = flat(pose, tile.middle);
    const [ahead, distance] = [(toX - x) * right + (toY - y) * down, Math.hypot(toX - x, toY - y)];
    return ahead > 1 ? ahead / distance ** 2 : 0;
  });
}

/** One face to paint. It is one stop for the Tab key, and the arrow keys move within it. */
export function Face({ pose, onDone }: { pose: Pose; onDone: () => void }): JSX.Element {
  const tiles = tilesOf(pose);

  function onKeyDown(event: KeyboardEvent, tile: Tile): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const color = palette.value.find(({ letter }) => letter === event.key.toUpperCase());
    const stickers = (event.currentTarget as SVGElement).ownerSVGElement?.querySelectorAll("g");
    let next = tiles.indexOf(tile);
    if (arrow) next = tiles.indexOf(neighbor(pose, tiles, tile, arrow));
    else if (color) paintSticker(tiles[next++]!.index, color.name);
    else if (["Backspace", "Delete"].includes(event.key)) paintSticker(tile.index, BLANK.name);
    else if (["Enter", " "].includes(event.key)) paintSticker(tile.index);
    else return;
    event.preventDefault();
    if (next === tiles.length) onDone();
    stickers?.[next % tiles.length]?.focus();
  }

  return (
    <svg
      class="face large"
      role="group"
      aria-label="Face"
      viewBox={frame(pose, tiles)}
      style={{ "--layers": model.value.size ?? 6 }}
    >
      {tiles.map((tile, place) => {
        const { name } = colorOf(painting.value.colors[tile.index]);
        const flag = { "!": ", at fault", "?": ", in doubt", "": "" }[
          flagOf.value(tile.index) ?? ""
        ];
        return (
          <g
            key={place}
            role="button"
            tabindex={place ? -1 : 0}
            aria-label={`${pose.name} sticker ${place + 1}: ${name}${flag}`}
            onClick={() => paintSticker(tile.index)}
            onKeyDown={(event) => onKeyDown(event, tile)}
          >
            <Sticker pose={pose} tile={tile} />
          </g>
        );
      })}
    </svg>
  );
}
