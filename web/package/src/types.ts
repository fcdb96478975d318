import type { State } from "./puzzle.js";

/** A way to write a state. */
export type Format =
  | "moves"
  | "facelets"
  | "stickers"
  | "net"
  | "reid"
  | "cubies"
  | "coordinates"
  | "cycles"
  | "bitboard"
  | "geometry"
  | "rank"
  | "packed"
  | "nissy"
  | "speffz"
  | "kpuzzle";

/** How a puzzle reads all its moves. */
export interface PuzzleOptions {
  /** What `r` means on a cube: `Rw` (the default), `R` or `2R`. */
  lowercase?: "wide" | "face" | "slice";
  /** Whether round brackets hold moves on the inverse. `^( )` always does. */
  niss?: boolean;
}

export interface StateOptions {
  /** The default is to recognize it. */
  format?: Format;
  /** The order of the faces in a sticker string. The default is `URFDLB`. */
  faceOrder?: string;
}

/** Something worth telling the user about an answer that is not wrong. */
export interface Note {
  /** As in the command's JSON, such as `holding-lost`. Messages may change. */
  code: string;
  message: string;
}

/** Places whose pieces may be exchanged, as the puzzle's definition groups them. */
export interface PuzzleOrbit {
  /** What one piece is called, such as `corner`. */
  kind: string;
  places: number[];
  orientations: number;
}

/** What moves do: the piece in place `permutation[i]` comes to `i`, and gains `twists[i]`. */
export interface Transform {
  permutation: number[];
  twists: number[];
}

/** The length of a sequence in each metric. */
export interface Counts {
  htm: number;
  qtm: number;
  stm: number;
  qstm: number;
  etm: number;
  axial: number;
  axialQtm: number;
  /** The slashes of a Square-1, if there are any. */
  slash?: number;
}

export interface SvgOptions {
  /** The default is `net`, the only view of a puzzle that is no cube. */
  view?: "net" | "3d" | "three-faces" | "top";
  /** What is written on the stickers. The default is only what colors cannot show. */
  labels?: "auto" | "letters" | "places";
  /** New colors by face or label, such as `{ U: "black", F: "#0c0" }`. */
  colors?: Record<string, string>;
  /** A set of places to grey, as `twistle show --grey` reads it. */
  grey?: string;
  /** The only stickers to color, wherever they are now, such as `oll`. */
  mask?: string;
  /** In the top view, whether arrows lead the pieces home. */
  arrows?: boolean;
  /** Moves to draw as a strip, one picture each. */
  steps?: string;
  caption?: string;
  /** In pixels. */
  width?: number;
}

/** What it means for a puzzle to be back where it started. */
export type Sense = "colors" | "any-rotation" | "pieces" | "picture";

export type Method =
  "fast" | "optimal" | "thistlethwaite" | "beginner" | "cfop" | "roux" | "zz" | "fmc";

/** What counts as one move. */
export type Metric = "htm" | "qtm" | "stm" | "axial" | "axial-qtm" | "slash";

/** The cycles behind an order. */
export interface Explanation {
  order: bigint;
  /** The whole explanation in a few lines. */
  text: string;
  /** One for every piece that moves or twists, even where that does not show. */
  cycles: Cycle[];
}

/** Pieces that take each other's places in turn, or one piece that twists where it is. */
export interface Cycle {
  /** What one of the pieces is called, such as `corner`. */
  kind: string;
  /** Their labels. Each goes to the home of the next. */
  pieces: string[];
  /** Where they are seen, as indexes into the `facelets` format. */
  stickers: number[];
  /** The repeats that bring this cycle back. */
  repeats: number;
  text: string;
}

/** `x` points out of R, `y` out of U and `z` out of F. */
export type Axis = "x" | "y" | "z";

/** What one move does to a cube in space. */
export interface Motion {
  axis: Axis;
  /** The first and the last that turn, counted from 0 at R, U or F. */
  layers: [number, number];
  /** Clockwise as seen from R, U or F, and negative for counterclockwise. */
  quarterTurns: number;
}

/** One search of a method. With neither `subgroup` nor `goal`, it solves the puzzle. */
export interface Phase {
  name: string;
  /** The moves that it may use, with their powers, such as `U D R2`. */
  moves: string;
  /** It ends at any state that these moves can solve. */
  subgroup?: string;
  /** It ends at this partial goal: a name or a mask. */
  goal?: string;
  /** It solves the orbit of this piece, such as `edge UF`, by insertions. */
  orbit?: string;
  /** A sentence for its step. */
  description?: string;
}

/** A method as a list of phases. */
export interface Pipeline {
  phases: Phase[];
  /** The candidates that the first pass keeps between phases. The default is 16. */
  pool?: number;
  /** Also solves the inverse of each state. */
  inverse?: boolean;
  /** Merges moves where two phases meet, as it does by default. */
  cancel?: boolean;
}

export interface SolverOptions {
  /** The default is `fast` where that can do the job, and otherwise `optimal`. */
  method?: Method;
  /** Short for `method: "optimal"`. */
  optimal?: boolean;
  /** The default is `htm`. */
  metric?: Metric;
  /** Allows only these moves and their powers. */
  moves?: string[];
  /** Solves only this far: a name such as `cross`, or a state with `?` for what does not matter. */
  goal?: string;
  /** The order of the faces in a goal's mask. The default is `URFDLB`. */
  faceOrder?: string;
  /** Takes the best over all colors, slots and axes. The solution then begins with a rotation. */
  neutral?: boolean;
  /** A partial solution to go on from. Its round brackets hold moves on the inverse. */
  after?: string;
  /** One step of the 3x3x3, or a chain such as `eo > dr > htr > finish`. */
  steps?: string;
  /** Where steps may use the inverse: never, wholly on one side, or with one switch in a step. */
  switch?: "none" | "start" | "any";
  /** Leaves a turn of U before and after (AUF) out of the length. */
  auf?: boolean;
  /** Minimizes the total of `hands`, or of prices such as `R2=1.5,U>R=2`. */
  costs?: string;
  /** Solves by these phases, in place of `moves` and `goal`. */
  phases?: Phase[] | Pipeline;
  /** The most bytes to use, at least 32 million. The default is 512 MiB. */
  memory?: number;
}

export interface SolveOptions {
  /** The state to reach. The default is the solved one. */
  target?: State;
  /** Accepts no longer solution. The fast method stops at the first within it. */
  maxLength?: number;
  /** Gives up after this long. Without `maxLength`, the fast method spends it all improving. */
  seconds?: number;
  /** Asks the optimal method for every shortest solution, as `solutions`. */
  all?: boolean;
  /** As `all`, with the solutions that are up to so many moves longer. */
  slack?: number;
  /** As `all`, with only the first so many. The default is 100,000. */
  maxSolutions?: number;
  /** Is called often. What it throws ends the solve, and is thrown on. */
  onEvent?: (event: SolveEvent) => void;
  /** Is asked at each event. The fast method then returns its best solution, if it has one. */
  shouldStop?: () => boolean;
}

/** A solver's progress, or a warning. A `fraction` runs from 0 to 1. Later releases may add kinds. */
export type SolveEvent =
  | { kind: "table"; bytes: number; fraction: number }
  | { kind: "search"; lowerBound: number; fraction: number }
  | { kind: "warning"; message: string };

/** Moves that reach the goal. The library has replayed them. */
export interface Solution {
  /** Separated by single spaces. */
  moves: string;
  /** In the solver's metric. A rotation counts as none. */
  length: number;
  /** With `costs`, their total. */
  cost: number | null;
  metric: Metric;
  /** Whether the search proved that no solution is shorter. */
  optimal: boolean;
  /** For a method that has steps, the whole solution in parts. */
  steps: Step[];
  /** The phases of insertions that the fast method chose, for the option `phases`. */
  pipeline?: Pipeline;
  /** With `neutral`, the rotation that begins it, and on a 3x3x3 the colors that it chooses. */
  orientation: { rotation: string; down?: string; front?: string } | null;
  /** In an axial metric, the moves grouped as they are made together. */
  turns: string[];
  /** With `all`, the solutions, shortest first. */
  solutions: string[];
  /** Whether a limit ended that list early. */
  cutShort: boolean;
  /** The positions that the search generated. */
  nodes: number;
  /** The time of the search alone, without building tables. */
  seconds: number;
}

export interface Step {
  /** The method's stage, such as `cross`. Several steps may share it. */
  name: string;
  /** How the cube looks once the stage is over. */
  goal: string;
  /** In the beginner's method, that goal as the cube's stickers, with `?` for those left open. */
  mask?: string;
  /** What this step does. */
  description: string;
  moves: string;
}
