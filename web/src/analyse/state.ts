// The tree of variations that is being analysed.

import { signal } from "@preact/signals";
import { reader } from "../engine/client";
import type { Board, Move } from "../engine/types";
import type { Source } from "../files";
import { notify } from "../notices";
import { go } from "../route";
import { t } from "../words";

/** The first child goes on with the main line. */
export interface Node {
  path: Move[];
  parent: Node | undefined;
  children: Node[];
}

export interface Study {
  /** At the root. */
  board: Board;
  root: Node;
  node: Node;
}

function child(parent: Node, move: Move): Node {
  const known = parent.children.find((node) => node.path.at(-1) === move);
  if (known) return known;
  const node = { path: [...parent.path, move], parent, children: [] };
  parent.children.push(node);
  return node;
}

function studyOf(board: Board, ply = board.moves.length): Study {
  const root: Node = { path: [], parent: undefined, children: [] };
  board.moves.reduce(child, root);
  return { board: { ...board, moves: [] }, root, node: board.moves.slice(0, ply).reduce(child, root) };
}

export const study = signal(studyOf({ rule: "freestyle", size: "15", start: "empty", moves: [] }));
/** While a link is read, the address must keep it. */
export const isOpeningLink = signal(false);

export function analyse(board: Board, ply?: number): void {
  study.value = studyOf(board, ply);
  go("analyse");
}

export function visit(node: Node): void {
  study.value = { ...study.peek(), node };
}

export const playMove = (move: Move): void => visit(child(study.peek().node, move));

export function cut(node: Node): void {
  if (!node.parent) return;
  node.parent.children = node.parent.children.filter((other) => other !== node);
  visit(node.parent);
}

export function linkOf({ rule, size, start, moves }: Board): string {
  const route = moves.map((move) => (move === "pass" ? "--" : move)).join("");
  return `#/${route}?rule=${rule}&size=${size.replace(/^(\d+)x\1$/, "$1")}${start === "empty" ? "" : `&start=${start}`}`;
}

/** Opens the first game of a link, a text or a file. */
export async function openForAnalysis({ name, bytes }: Source): Promise<void> {
  const [first] = (await reader.ask("games", { file: { name } }, { bytes })).games;
  if (!first || "error" in first) throw new Error(first?.error);
  if (first.cutOff) notify(t.cutOff);
  analyse(first.board);
}
