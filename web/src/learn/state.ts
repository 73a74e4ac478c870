import { signal } from "@preact/signals";
import { reader } from "../engine/client";
import type { Board, Rule } from "../engine/types";
import type { Source } from "../files";
import { notify } from "../notices";
import { go } from "../route";
import { t } from "../words";

export const TOPICS = ["puzzles", "openings", "library"] as const;
export const topic = signal<(typeof TOPICS)[number]>("puzzles");

export interface OpenLibrary {
  name: string;
  start: Board;
  ruleAssumed: boolean;
  /** Where the player is in it. */
  board: Board;
}

export const library = signal<OpenLibrary>();

export async function openLibrary({ name, bytes }: Source): Promise<void> {
  const { board, ruleAssumed, faults } = await reader.ask("openLibrary", { file: { name } }, { bytes });
  if (faults[0]) notify(`${t.partlyDamaged} ${faults[0]}`);
  library.value = { name, start: board, ruleAssumed, board };
  topic.value = "library";
  go("learn");
}

export function changeLibraryRule(open: OpenLibrary, rule: Rule): void {
  library.value = { ...open, start: { ...open.start, rule }, board: { ...open.board, rule } };
}
