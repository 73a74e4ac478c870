// A person's turn under an opening rule: a swap, or points that are picked and then sent together.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { upTo } from "../board/geometry";
import type { Sign } from "../board/Picture";
import { lineSigns } from "../board/view";
import { Card, Select } from "../controls";
import type { Game, Move, Step } from "../engine/types";
import { t } from "../words";

/** An area of more points than this is the whole board, which needs no dots. */
const MOST_DOTS = 81;

/** Picking a point again takes it back. Once there are enough, a pick replaces the last. */
export function withPick({ allowed, kind }: Step, picked: Move[], point: Move): Move[] {
  if (picked.includes(point))
    return kind === "place" ? picked.slice(0, picked.indexOf(point)) : picked.filter((each) => each !== point);
  const kept = picked.slice(0, allowed.length - 1);
  return allowed[kept.length]?.includes(point) ? [...kept, point] : picked;
}

export function stepSigns({ step, view }: Game, picked: Move[]): Sign[] {
  if (!step) return [];
  const next = step.allowed[step.kind === "keep" ? 0 : picked.length] ?? [];
  const choices = (next.length <= MOST_DOTS ? next : []).filter((point) => !picked.includes(point));
  const stones =
    step.kind === "place" ? lineSigns(picked, view) : picked.map((point): Sign => ({ point, kind: "black" }));
  return [
    ...choices.map((point): Sign =>
      step.kind === "keep" ? { point, kind: "other", text: "?" } : { point, kind: "allowed" },
    ),
    ...stones,
  ];
}

export function OpeningStep({
  step,
  picked,
  onAct,
}: {
  step: Step;
  picked: Move[];
  onAct: (action: string) => void;
}): VNode {
  const [declared, setDeclared] = useState("2");
  const { kind, allowed, maySwap, mostDeclared } = step;
  const duty = kind !== "none" && t.duties[kind](allowed.length);
  return (
    <Card title={t.opening}>
      <p>
        {[
          maySwap && (duty ? t.swapOrElse : t.swapOrStay),
          duty,
          step.declared > 0 && kind === "none" && t.declaredIs(step.declared),
        ]
          .filter(Boolean)
          .join(" ")}
      </p>
      {mostDeclared !== null && (
        <Select
          label={t.fifthMoves}
          value={declared}
          options={upTo(mostDeclared).map((index) => String(index + 1))}
          onChange={setDeclared}
        />
      )}
      <div class="row">
        {maySwap &&
          (["swap", "stay"] as const).map((action) => (
            <button key={action} onClick={() => onAct(action)}>
              {t.actions[action]}
            </button>
          ))}
        {duty && (
          <button
            class="primary"
            disabled={picked.length < allowed.length}
            onClick={() => onAct([kind, ...picked, ...(mostDeclared === null ? [] : [declared])].join(" "))}
          >
            {t.confirm(`${picked.length}/${allowed.length}`)}
          </button>
        )}
      </div>
    </Card>
  );
}
