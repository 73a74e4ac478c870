import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { analyse } from "../analyse/state";
import { Board } from "../board/Board";
import { placeOf, pointAt } from "../board/geometry";
import { Picture } from "../board/Picture";
import { useView } from "../board/view";
import { Card, Stage } from "../controls";
import { referee } from "../engine/client";
import type { Api, Board as BoardSpec, Move } from "../engine/types";
import { useTask } from "../notices";
import { playFrom } from "../play/state";
import { language, t } from "../words";

/** The 5x5 square around the centre holds every opening. */
function Thumbnail({ moves }: { moves: Move[] }): VNode {
  const stones = moves.map((move, index) => {
    const [x, y] = placeOf(move, 15);
    return { point: pointAt(x - 5, y - 5, 5), color: index % 2 ? ("white" as const) : ("black" as const) };
  });
  return (
    <span class="wood">
      <Picture view={{ width: 5, height: 5, stones, last: null, forbidden: [] }} bare />
    </span>
  );
}

export function Openings(): VNode {
  const [openings, setOpenings] = useState<Api["openings"]["answer"]>([]);
  const [code, setCode] = useState("D4");
  useTask(async (signal) => setOpenings(await referee.ask("openings", {}, { signal })), []);
  const chosen = openings.find((opening) => opening.code === code);
  const board: BoardSpec = { rule: "renju", size: "15", start: "empty", moves: chosen?.moves ?? [] };
  return (
    <Stage
      board={<Board view={useView(board)} />}
      status={
        chosen && (
          <>
            {chosen.zh} {chosen.en} <small>{code}</small>
          </>
        )
      }
      actions={
        <>
          <button onClick={() => playFrom(board, "black")}>{t.sides.black}</button>
          <button onClick={() => playFrom(board, "white")}>{t.sides.white}</button>
          <button class="primary" onClick={() => analyse(board)}>
            {t.tabs.analyse}
          </button>
        </>
      }
    >
      {(["D", "I"] as const).map((family) => (
        <Card key={family} title={t.families[family]}>
          <div class="thumbnails">
            {openings
              .filter((opening) => opening.code.startsWith(family))
              .map((opening) => (
                <button
                  key={opening.code}
                  aria-current={opening === chosen}
                  onClick={() => {
                    setCode(opening.code);
                    scrollTo({ top: 0 });
                  }}
                >
                  <Thumbnail moves={opening.moves} />
                  {opening[language]}
                </button>
              ))}
          </div>
        </Card>
      ))}
    </Stage>
  );
}
