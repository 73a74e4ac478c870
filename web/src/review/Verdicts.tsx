// A finished review: the graph, the mistakes, and a second try at each.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { analyse } from "../analyse/state";
import { Board } from "../board/Board";
import type { Sign } from "../board/Picture";
import { lineSigns } from "../board/view";
import { Card, moveName, percent, prospect, Stage, Steps } from "../controls";
import { thinker } from "../engine/client";
import type { Board as BoardSpec, Mark, Move, Review, Verdict } from "../engine/types";
import { useTask } from "../notices";
import { t } from "../words";
import { Graph } from "./Graph";

const JUDGE_MS = 800;
/** A move that gives away less of the win rate is as good as the best. */
const TOLERANCE = 0.05;

/** The board stands before the move, while the player looks for a better one or is shown it. */
type Retry = { state: "asking" | "shown" } | { state: "judging" | "right" | "wrong"; move: Move };

const markNames = (marks: Mark[]): string => marks.map((mark) => t.marks[mark]).join(", ");

export function Verdicts({
  review: { verdicts, end },
  board,
  children,
}: {
  review: Review;
  board: BoardSpec;
  children: ComponentChildren;
}): VNode {
  const [ply, setPly] = useState(
    verdicts.findIndex(({ marks }) => marks.includes("losing-move")) + 1 || verdicts.length,
  );
  const [retry, setRetry] = useState<Retry>();
  const verdict: Verdict | undefined = verdicts[ply - 1];
  const goTo = (ply: number): void => {
    setPly(ply);
    setRetry(undefined);
  };

  useTask(
    async (signal) => {
      if (retry?.state !== "judging" || !verdict) return;
      const [{ move }, { best }] = [retry, verdict];
      const isAsGood = async (): Promise<boolean> => {
        const tried = { ...board, moves: [...board.moves.slice(0, ply - 1), move] };
        const { winRate, wins } = await thinker.ask("judge", { board: tried, ms: JUDGE_MS }, { signal });
        return (best.winIn ?? 0) > 0 ? wins : winRate >= best.winRate - TOLERANCE;
      };
      setRetry({
        move,
        state: move === best.moves[0] || (move !== verdict.move && (await isAsGood())) ? "right" : "wrong",
      });
    },
    [retry],
  );

  const signs = (): Sign[] => {
    if (!retry || !verdict) return [];
    if (retry.state === "shown") return lineSigns(verdict.best.moves.slice(0, 9), verdict.before);
    const played: Sign = { point: verdict.move, kind: "wrong", text: "×" };
    if (!("move" in retry)) return [played];
    const tried = {
      judging: { kind: verdict.before.toMove },
      right: { kind: "best", text: "✓" },
      wrong: { kind: "wrong", text: "×" },
    } as const;
    return [played, { point: retry.move, ...tried[retry.state] }];
  };
  const status = (verdict: Verdict): ComponentChildren => {
    const color = t.colors[verdict.before.toMove];
    if (retry?.state === "shown") return `${t.bestWas(moveName(verdict.best.moves[0]))} · ${prospect(verdict.best)}`;
    if (retry)
      return { asking: t.findBetter(color), judging: t.thinking, right: t.wellFound, wrong: t.notThat }[retry.state];
    return (
      <>
        {ply}. {color} {moveName(verdict.move)} · {percent(verdict.winRate)}{" "}
        <small class={verdict.marks.at(-1)}>{markNames(verdict.marks)}</small>
      </>
    );
  };
  const mayTry = retry && ["asking", "wrong"].includes(retry.state);
  const hasBetter = verdict && verdict.best.moves[0] !== verdict.move;
  const marked = verdicts
    .flatMap((verdict, index) => [
      ...verdict.choices.map(({ choice, marks }) => ({ ply: index + 1, name: choice, marks, loss: "" })),
      {
        ply: index + 1,
        name: `${t.colors[verdict.before.toMove]} ${moveName(verdict.move)}`,
        marks: verdict.marks,
        loss: `${percent(verdict.best.winRate)} → ${percent(verdict.winRate)}`,
      },
    ])
    .filter(({ marks }) => marks.length > 0);
  return (
    <Stage
      board={
        <Board
          view={retry ? verdict?.before : (verdicts[ply]?.before ?? end)}
          signs={signs()}
          onPick={mayTry ? (move) => setRetry({ state: "judging", move }) : undefined}
          confirms
        />
      }
      status={verdict ? status(verdict) : t.theStart}
      actions={
        <>
          <Steps
            first={ply > 0 ? () => goTo(0) : undefined}
            back={ply > 0 ? () => goTo(ply - 1) : undefined}
            forward={ply < verdicts.length ? () => goTo(ply + 1) : undefined}
          />
          {retry ? (
            <button disabled={retry.state === "shown"} onClick={() => setRetry({ state: "shown" })}>
              {t.showAnswer}
            </button>
          ) : (
            <button class="primary" disabled={!hasBetter} onClick={() => setRetry({ state: "asking" })}>
              {t.retry}
            </button>
          )}
          <button onClick={() => analyse(board, retry ? ply - 1 : ply)}>{t.tabs.analyse}</button>
        </>
      }
    >
      <Graph verdicts={verdicts} ply={ply} onPly={goTo} />
      <Card title={t.mistakes}>
        {marked.length === 0 && <p>{t.noMistakes}</p>}
        <ul class="list">
          {marked.map((row, index) => (
            <li key={index}>
              <button aria-current={row.ply === ply} onClick={() => goTo(row.ply)}>
                <b>
                  {row.ply}. {row.name}
                </b>
                <span class={row.marks.at(-1)}>{markNames(row.marks)}</span>
                <small>{row.loss}</small>
              </button>
            </li>
          ))}
        </ul>
      </Card>
      {children}
    </Stage>
  );
}
