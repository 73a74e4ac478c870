import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { analyse } from "../analyse/state";
import { Board } from "../board/Board";
import type { Sign } from "../board/Picture";
import { after, lineSigns, useView } from "../board/view";
import { Card, Segments, Stage } from "../controls";
import { referee, thinker } from "../engine/client";
import type { Board as BoardSpec, Move, Rule } from "../engine/types";
import { useTask } from "../notices";
import { load, save } from "../store";
import { t } from "../words";
import mined from "./puzzles.json";

interface Puzzle {
  position: string;
  rule: Rule;
  grade: number;
  by: "vcf" | "vct" | "quiet";
  pv: Move[];
}

const PUZZLES = mined as Puzzle[];
const GRADES = ["1", "2", "3", "4", "5"];
const JUDGE_MS = 2000;

/** By position, so that the list of puzzles may change. */
const loadSolved = (): string[] => load<string[]>("puzzles", Array.isArray) ?? [];
const solved = signal(loadSolved());
const isOpen = ({ position }: Puzzle): boolean => !solved.value.includes(position);
const chosen = signal(PUZZLES.find(isOpen) ?? PUZZLES[0]);

export function Puzzles(): VNode | null {
  return chosen.value ? <Attempt key={chosen.value} puzzle={chosen.value} /> : null;
}

function Attempt({ puzzle }: { puzzle: Puzzle }): VNode {
  const [moves, setMoves] = useState<Move[]>([]);
  const [tried, setTried] = useState<{ move: Move; isWrong: boolean }>();
  const [isShown, setShown] = useState(false);
  const board: BoardSpec = { rule: puzzle.rule, size: "15", start: puzzle.position, moves };
  const view = useView(board);

  useTask(
    async (signal) => {
      if (!tried || tried.isWrong) return;
      const next = after(board, tried.move);
      const { wins, reply } = next.moves.every((move, index) => move === puzzle.pv[index])
        ? { wins: true, reply: puzzle.pv[next.moves.length] }
        : await thinker.ask("judge", { board: next, ms: JUDGE_MS }, { signal });
      if (!wins) return setTried({ ...tried, isWrong: true });
      const answered = reply ? after(next, reply) : next;
      if ((await referee.ask("view", { board: answered }, { signal })).outcome) {
        save("puzzles", (solved.value = [...new Set([...loadSolved(), ...solved.peek(), puzzle.position])]));
      }
      setMoves(answered.moves);
      setTried(undefined);
    },
    [tried],
  );

  const restart = (shows: boolean): void => {
    setMoves([]);
    setTried(undefined);
    setShown(shows);
  };
  const status = (): string | undefined => {
    if (view?.outcome) return t.solved;
    if (tried) return tried.isWrong ? t.noWin(tried.move) : t.thinking;
    return moves.length > 0 ? t.goOn : view && t.toWin(t.colors[view.toMove]);
  };
  const trial: Sign[] =
    tried && view
      ? [tried.isWrong ? { point: tried.move, kind: "wrong", text: "×" } : { point: tried.move, kind: view.toMove }]
      : [];
  const mayMove = view && !view.outcome && !isShown && (!tried || tried.isWrong);
  const ofGrade = (grade: number): Puzzle[] => PUZZLES.filter((each) => each.grade === grade);
  const later = [...PUZZLES.slice(PUZZLES.indexOf(puzzle) + 1), ...PUZZLES];
  return (
    <Stage
      board={
        <Board
          view={view}
          signs={isShown && view ? lineSigns(puzzle.pv, view) : trial}
          onPick={mayMove ? (move) => setTried({ move, isWrong: false }) : undefined}
          confirms
        />
      }
      status={
        <>
          {status()}{" "}
          <small>
            {t.rules[puzzle.rule]} · {t.winKinds[puzzle.by]}
          </small>
        </>
      }
      actions={
        <>
          <button onClick={() => restart(false)}>{t.again}</button>
          <button onClick={() => restart(true)}>{t.showAnswer}</button>
          <button onClick={() => analyse(board)}>{t.tabs.analyse}</button>
          <button class="primary" onClick={() => (chosen.value = later.find(isOpen) ?? later[0])}>
            {t.next}
          </button>
        </>
      }
    >
      <Card title={t.topics.puzzles}>
        <Segments
          label={t.grade}
          value={String(puzzle.grade)}
          options={GRADES}
          name={(grade) => `${grade}★`}
          onChange={(grade) => (chosen.value = ofGrade(Number(grade)).find(isOpen) ?? ofGrade(Number(grade))[0])}
        />
        <div class="numbers">
          {ofGrade(puzzle.grade).map((each, index) => (
            <button
              key={each.position}
              class={isOpen(each) ? undefined : "done"}
              aria-current={each === puzzle}
              aria-label={`${index + 1}${isOpen(each) ? "" : `, ${t.solved}`}`}
              onClick={() => (chosen.value = each)}
            >
              {index + 1}
            </button>
          ))}
        </div>
        <small>{t.puzzlesNote(PUZZLES.filter((each) => !isOpen(each)).length, PUZZLES.length)}</small>
      </Card>
    </Stage>
  );
}
