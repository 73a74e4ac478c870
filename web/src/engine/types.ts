// The requests that the library's `src/web/` answers.

export type Color = "black" | "white";
/** A point such as `h8`, or `pass`. */
export type Move = string;

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"] as const;
/** Connect6 is only played here, and not analysed or reviewed. */
export const PLAYED_RULES = [...RULES, "connect6"] as const;
export type Rule = (typeof PLAYED_RULES)[number];
export const OPENING_RULES = ["swap1", "swap2", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"] as const;
export type OpeningRule = (typeof OPENING_RULES)[number];
export type Foul = "double-three" | "double-four" | "overline";
export type Mark = "inaccuracy" | "mistake" | "missed-win" | "losing-move";

export interface Board {
  rule: Rule;
  size: string;
  /** `empty`, or `BLACK/WHITE/SIDE`. */
  start: string;
  moves: Move[];
}

export interface Name {
  en: string;
  zh: string;
}

export interface View {
  width: number;
  height: number;
  stones: { point: Move; color: Color }[];
  last: Move | null;
  /** In Connect6, the other stone of the last turn. */
  beforeLast?: Move | null;
  toMove: Color;
  forbidden: { point: Move; foul: Foul }[];
  outcome: { winner: Color | null; foul: Foul | null } | null;
  opening: Name | null;
}

/** Its rates are the mover's. `winIn` counts plies, and is negative for a loss. */
export interface Line {
  moves: [Move, ...Move[]];
  winRate: number;
  winIn: number | null;
}

export interface Analysis {
  depth: number;
  nodes: number;
  lines: Line[];
}

/** A step of an opening rule. */
export interface Step {
  maySwap: boolean;
  kind: "place" | "offer" | "keep" | "none";
  /** For each point that is to be picked, where it may be. */
  allowed: Move[][];
  mostDeclared: number | null;
  declared: number;
}

/** Black's and White's. `null` is a person. */
export type Levels = [number | null, number | null];

export interface Game {
  sgf: string;
  board: Board;
  view: View;
  levels: Levels;
  actor: Color;
  openingRule: OpeningRule | null;
  step: Step | null;
  stonesDue?: number;
  canUndo: boolean;
  result: { winner: Color | null; resigned: boolean } | null;
}

export interface FileGame {
  board: Board;
  ruleAssumed: boolean;
  players: [string | null, string | null];
  event: string | null;
  result: string | null;
  cutOff: boolean;
}

export interface Verdict {
  move: Move;
  before: View;
  winRate: number;
  best: Line;
  marks: Mark[];
  choices: { choice: string; best: string; marks: Mark[] }[];
}

export interface Review {
  verdicts: Verdict[];
  end: View;
}

export interface Proof {
  winner: Color | null;
  moves: Move[];
  nodes: number;
  text: string;
}

export interface LibraryPage {
  view: View;
  found: boolean;
  comment: string | null;
  labels: Record<Move, string>;
  moves: { move: Move; label: string | null; comment: string | null; value: string | null; nodes: number }[];
  reply: Move | null;
}

/** Its bytes go beside the request. A rule overrules the file's. */
export interface FileName {
  name: string;
  rule?: Rule;
}

type Call<Request, Answer, Progress = never> = { request: Request; answer: Answer; progress: Progress };

export interface Api {
  view: Call<{ board: Board }, View>;
  openings: Call<object, (Name & { code: string; moves: Move[] })[]>;
  games: Call<{ file: FileName }, { games: (FileGame | { error: string })[]; hasMore: boolean }>;
  newGame: Call<{ board: Board; openingRule: OpeningRule | null; levels: Levels }, Game>;
  act: Call<{ sgf: string; action?: string }, Game>;
  advise: Call<{ sgf: string; hint: boolean; seed: number; ms: number }, string>;
  analyze: Call<{ board: Board; lines: number; ms: number }, Analysis, Analysis>;
  judge: Call<{ board: Board; ms: number }, { winRate: number; wins: boolean; reply: Move | null }>;
  prove: Call<{ board: Board; ms: number }, Proof | null, number>;
  review: Call<{ file: FileName; index: number; ms: number }, Review, number>;
  openLibrary: Call<{ file: FileName }, { board: Board; ruleAssumed: boolean; faults: string[] }>;
  lookUp: Call<{ board: Board; seed: number }, LibraryPage>;
  bench: Call<object, { nodes: number; ms: number }>;
}

export interface ToWorker {
  id: number;
  module: WebAssembly.Module;
  request: string;
  bytes: Uint8Array;
}

export interface FromWorker {
  id: number;
  /** After a trap, the worker's memory cannot be trusted. */
  kind: "progress" | "answer" | "refusal" | "trap";
  text: string;
}
