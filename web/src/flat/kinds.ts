/** The puzzles that have no 3D model. The page shows the library's flat pictures of them. */

/** One labelled part of the `stickers` format, such as a layer. */
export interface Group {
  title: string;
  /** What each word may be. Without any, it is a piece of the solved puzzle, or nothing. */
  choices?: string[];
  /** The most words that it has, and how many go in a row. */
  slots: number;
  columns: number;
}

export interface Kind {
  /** The moves on the buttons, in columns. */
  pad: string[][];
  holding: string;
  inWords(move: string): string;
  /** How to read the puzzle for its groups. */
  reading: string;
  groups: Record<string, Group>;
}

const way = (amount: number): string => (amount > 0 ? "clockwise" : "counterclockwise");

const square1: Kind = {
  pad: [["(1,0)", "(-1,0)"], ["(3,0)", "(-3,0)"], ["(0,1)", "(0,-1)"], ["(0,3)", "(0,-3)"], ["/"]],
  holding: "Short red side of the middle at front left",
  inWords(move) {
    const [top = 0, bottom = 0] = move.match(/-?\d+/g)?.map(Number) ?? [];
    const turns = [
      ["top", top],
      ["bottom", bottom],
    ] as const;
    const words = turns.flatMap(([layer, amount]) =>
      amount ? [`${layer} ${30 * Math.abs(amount)}° ${way(amount)}`] : [],
    );
    return move === "/" ? "Turn the right half over" : `Turn the ${words.join(", ")}`;
  },
  reading:
    "Hold the short red side of the middle layer at the front left. Look at each layer from its own side, and list its pieces clockwise from the front end of the cut.",
  groups: {
    U: { title: "Top layer", slots: 10, columns: 1 },
    D: { title: "Bottom layer", slots: 10, columns: 1 },
    E: { title: "Middle layer", choices: ["square", "kite"], slots: 1, columns: 1 },
  },
};

const PINS: Record<string, string> = {
  UR: "Top right pin",
  DR: "Bottom right pin",
  DL: "Bottom left pin",
  UL: "Top left pin",
  U: "Top pins",
  R: "Right pins",
  D: "Bottom pins",
  L: "Left pins",
  ALL: "All pins",
};
const DIALS = {
  choices: Array.from({ length: 12 }, (_, hour) => String(hour + 1)),
  slots: 9,
  columns: 3,
};

const clock: Kind = {
  pad: [...Object.keys(PINS).map((pins) => [`${pins}1+`, `${pins}1-`]), ["y2"]],
  holding: "Use a wheel beside a raised pin; 12 is on top",
  inWords(move) {
    const [, pins = "", hours, sign] = /^([A-Z]+)(\d+)([+-])$/.exec(move) ?? [];
    if (!hours) return "Turn the Clock over, left to right";
    return `${PINS[pins]} up: ${hours} h ${way(Number(`${sign}1`))}`;
  },
  reading:
    "Keep 12 on top. Give the hour of each dial, then turn the Clock over from left to right.",
  groups: { F: { title: "Light side", ...DIALS }, B: { title: "Dark side", ...DIALS } },
};

export const FLAT_KINDS: Record<string, Kind | undefined> = { "square-1": square1, clock };
