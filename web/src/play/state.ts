// The game in hand, and all that were played before it.

import { signal } from "@preact/signals";
import { referee } from "../engine/client";
import {
  OPENING_RULES,
  PLAYED_RULES,
  type Board,
  type Game,
  type Levels,
  type OpeningRule,
  type Rule,
} from "../engine/types";
import { attempt } from "../notices";
import { go } from "../route";
import { keysFrom, load, save } from "../store";
import { t } from "../words";

export const SIDES = ["black", "white", "both"] as const;

export interface Setup {
  rule: Rule;
  size: string;
  openingRule: OpeningRule | "none";
  level: number;
  side: (typeof SIDES)[number];
}

export interface SavedGame extends Pick<Game, "sgf" | "levels" | "result"> {
  key: string;
  changed: number;
  rule: Rule;
  moves: number;
}

const isSetup = ({ rule, size, openingRule, level, side }: Partial<Setup>): boolean =>
  PLAYED_RULES.some((known) => known === rule) &&
  [...OPENING_RULES, "none"].includes(openingRule ?? "") &&
  SIDES.some((known) => known === side) &&
  typeof size === "string" &&
  typeof level === "number";

const isSavedGame = ({ key, changed, sgf, levels, result }: Partial<SavedGame>): boolean =>
  typeof key === "string" &&
  typeof changed === "number" &&
  typeof sgf === "string" &&
  Array.isArray(levels) &&
  typeof result === "object";

export const setup = signal(
  load<Setup>("setup", isSetup) ??
    ({ rule: "freestyle", size: "15", openingRule: "none", level: 3, side: "black" } satisfies Setup),
);

/** The latest first. A game that the store had no room for is still here, and can be exported. */
export const saved = signal(
  keysFrom("game.")
    .flatMap((key) => load<SavedGame>(key, isSavedGame) ?? [])
    .sort((a, b) => b.changed - a.changed),
);

export const current = signal<{ key: string; game: Game }>();

function show(key: string, game: Game): void {
  const { sgf, levels, result, board } = game;
  const record: SavedGame = {
    key,
    changed: Date.now(),
    sgf,
    levels,
    result,
    rule: board.rule,
    moves: board.moves.length,
  };
  const others = saved.peek().filter((old) => old.key !== key);
  others.filter((old) => old.moves === 0).forEach((old) => save(old.key, undefined));
  saved.value = [record, ...others.filter((old) => old.moves > 0)];
  current.value = { key, game };
  save(key, record);
}

const newKey = (): string => `game.${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

export async function startGame(next: Setup, from?: Board): Promise<void> {
  const { rule, size, openingRule, level, side } = next;
  const levels: Levels = [side === "white" ? level : null, side === "black" ? level : null];
  const board = from ?? { rule, size, start: "empty", moves: [] };
  show(
    newKey(),
    await referee.ask("newGame", { board, levels, openingRule: from || openingRule === "none" ? null : openingRule }),
  );
  if (!from) save("setup", (setup.value = next));
}

/** The player takes the side that is to move, unless another is named. */
export function playFrom(board: Board, side?: Setup["side"]): void {
  const started = referee
    .ask("view", { board })
    .then(({ toMove }) => startGame({ ...setup.peek(), side: side ?? toMove }, board));
  attempt(started.then(() => go("play")));
}

export async function resume({ key, sgf }: SavedGame): Promise<void> {
  show(key, await referee.ask("act", { sgf }));
}

export function resumeLatest(): void {
  const latest = saved.peek()[0];
  const resumed = latest ? resume(latest) : Promise.resolve();
  attempt(resumed, t.storeUnreadable);
  attempt(resumed.catch(() => undefined).then(() => (current.peek() ? undefined : startGame(setup.peek()))));
}

/** An answer that comes after the game has changed is dropped. A result stays in the tally, whatever is undone after it. */
export async function act(action: string): Promise<void> {
  const before = current.peek();
  if (!before) return;
  const game = await referee.ask("act", { sgf: before.game.sgf, action });
  if (current.peek() === before) show(before.game.result ? newKey() : before.key, game);
}
