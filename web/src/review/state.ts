// The file that is being reviewed, and the reviews of its games so far.

import { signal } from "@preact/signals";
import { reader } from "../engine/client";
import type { Api, Review, Rule } from "../engine/types";
import type { Source } from "../files";
import { notify } from "../notices";
import { go } from "../route";
import { t } from "../words";

export interface Opened extends Source {
  rule: Rule | undefined;
  listing: Api["games"]["answer"];
  /** The game that is shown. */
  index: number;
  reviews: Record<number, Review>;
}

export const opened = signal<Opened>();

/** A file without a good game leaves the old one open. */
export async function openForReview({ name, bytes }: Source, rule?: Rule, wanted?: number): Promise<void> {
  const listing = await reader.ask("games", { file: { name, rule } }, { bytes });
  const index = wanted ?? listing.games.findIndex((game) => "board" in game && game.board.moves.length > 0);
  const game = listing.games[Math.max(0, index)];
  if (index < 0) throw new Error(game && "error" in game ? game.error : t.noMoves);
  if (game && "cutOff" in game && game.cutOff) notify(t.cutOff);
  opened.value = { name, bytes, rule, listing, index, reviews: {} };
  go("review");
}
