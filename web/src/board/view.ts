import { useState } from "preact/hooks";
import { referee } from "../engine/client";
import type { Board, Move, View } from "../engine/types";
import { useTask } from "../notices";
import type { Sign } from "./Picture";

export const after = (board: Board, ...moves: Move[]): Board => ({ ...board, moves: [...board.moves, ...moves] });

/** The view of a board. The last one stays until the next is there. */
export function useView(board: Board): View | undefined {
  const [view, setView] = useState<View>();
  useTask(
    async (signal) => {
      const view = await referee.ask("view", { board }, { signal });
      // Stones that were set up have no last one.
      setView(board.moves.length > 0 ? view : { ...view, last: null });
    },
    [JSON.stringify(board)],
  );
  return view;
}

/** A line of play as numbered stones. */
export function lineSigns(moves: Move[], { toMove }: View): Sign[] {
  const colors = toMove === "black" ? (["black", "white"] as const) : (["white", "black"] as const);
  return moves.map((point, index) => ({ point, kind: index % 2 ? colors[1] : colors[0], text: String(index + 1) }));
}
