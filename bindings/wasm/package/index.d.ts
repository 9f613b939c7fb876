/** Options have the names of the command line's flags, and answers the fields of its JSON. */
export interface Options {
  /** A built-in name, an expression such as `"<R, U>"`, or generators as `"a = (1 2)\nb = (1 2 3)"`. */
  group?: string;
  /** How the state is written, if that is not to be told by its look. */
  input?: "stickers" | "moves" | "cycles" | "colours";
  niss?: boolean;
  zero_based?: boolean;
}

export interface FactorOptions extends Options {
  /** Milliseconds to spend on a shorter answer. */
  time?: number;
}

export interface SearchOptions extends FactorOptions {
  target?: string;
  /** A step such as `"oll"`, a subgroup, or stickers with `?` for any colour. */
  goal?: string;
  /** The moves to use, such as `"R U"`. */
  moves?: string;
  metric?: "half" | "quarter" | "slice" | "block" | "axial";
  max_length?: number;
  count?: number | "all";
  wildcards?: number;
  auf?: boolean;
  inverse?: boolean;
  make?: boolean;
  /** The most that tables may take, in bytes or as `"64M"`. */
  memory?: number | string;
}

export type Method =
  | "two-phase"
  | "beginner"
  | "optimal"
  | "minkwitz"
  | "insertion"
  | "reduction"
  | "ida"
  | "iddfs"
  | "bfs"
  | "dfs";

export interface CrossOptions extends Omit<Options, "group"> {
  face?: "U" | "R" | "F" | "D" | "L" | "B";
  /** Such as `"white"`, `"white,yellow"` or `"all"`. */
  color?: string;
  xcross?: boolean;
  longer?: boolean;
  lengths_only?: boolean;
}

export interface Noted {
  /** What had to be assumed. */
  notes: string[];
}

export interface Stage {
  title: string;
  moves: string;
  length: number;
  inverse: boolean;
  /** In the beginner's method: the subgroup that it ends in, the order of that, and its cases. */
  subgroup?: string;
  states_left?: string;
  steps?: { piece: string; setup: string; look: string; algorithm: string; moves: string }[];
}

export interface Alg extends Noted {
  moves: string;
  /** Each move as a name and an exponent. */
  letters: [string, number][];
  length: number;
  /** Whether it is proven that none is shorter. */
  optimal?: boolean;
  auf?: [string, string];
  premoves?: string;
  stages?: Stage[];
  commutator?: string;
  reason?: string;
}

export interface Solution extends Alg {
  optimal: boolean;
  method: Method;
  lower_bound: number;
  seconds: number;
  /** The limit that ended the search short of what was asked. */
  limit?: string;
}

export interface Word extends Noted {
  word: string;
  letters: [string, number][];
  length: number;
  optimal: boolean;
  seconds: number;
}

export interface Check extends Noted {
  solvable: true;
  solved: boolean;
  stickers?: string;
  cycles?: string;
}

export interface Crosses {
  count: number;
  solutions?: string[];
  held?: string[];
  pairs?: string[];
}

export interface Cross extends Crosses {
  face: string;
  length: number;
  color?: string;
  longer?: Crosses;
}

export interface Failure {
  /** Such as `syntax`, `limit` or `twisted-corner`. */
  kind: string;
  message: string;
  line?: number;
  column?: number;
  help?: string[];
  /** Of an impossible cube: the law that it breaks, the stickers at fault, and guesses at a repair. */
  law?: string;
  facelets?: string[];
  repairs?: { description: string; stickers: string; facelets: string[]; likelihood: number }[];
  /** How many repairs fit, and the sticker of the real cube whose colour would rule out most. */
  fitting?: number;
  telling?: string;
}

/** What every function throws for bad input, an impossible cube or a limit. */
export interface CubesiftError extends Failure {}
export class CubesiftError extends Error {}

/** Moves that undo a state, which is stickers, moves or cycles. `count` asks for `others`. */
export function solve(
  state: string,
  options?: SearchOptions & { method?: Method },
): Solution & { others: Solution[] };

/** Every shortest solution, or every one up to `max_length`. */
export function algs(state: string, options?: SearchOptions & { commutators?: boolean }): Alg[];

/** A word in the generators whose product is the state. */
export function factor(state: string, options?: FactorOptions): Word;

/** The state, if it can be solved. If not, the error says why. */
export function check(state: string, options?: Options): Check;

/** Every shortest cross. */
export function cross(state: string, options?: CrossOptions): Cross & Noted & { colors?: Cross[] };

/** The proven order of a group; by default the cube's. */
export function order(group?: string): bigint;

export interface Scramble<Stickers> {
  moves: string;
  stickers: Stickers;
  length: number;
}

/** Moves that make a uniformly random state. Only a cube has stickers. */
export function scramble<Group extends string = "rubik">(options?: {
  group?: Group;
  seed?: number;
}): Scramble<Group extends "rubik" | "pocket" ? string : string | null>;

/** The net of a state as SVG, or `null` if the puzzle is no cube. */
export function draw(state: string, options?: { group?: string }): string | null;

/** Runs a program in the REPL's language, and gives each value that it shows. */
export function run(program: string, options?: { seed?: number }): { text: string; html: string }[];
