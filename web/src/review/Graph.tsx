import type { VNode } from "preact";
import type { Verdict } from "../engine/types";
import { t } from "../words";

const [WIDTH, HEIGHT] = [360, 84];

/** Black's win rate after each move: the dark part is Black's. A slider lies over it. */
export function Graph({
  verdicts,
  ply,
  onPly,
}: {
  verdicts: Verdict[];
  ply: number;
  onPly: (ply: number) => void;
}): VNode {
  const x = (ply: number): number => (WIDTH * ply) / verdicts.length;
  const y = ({ before }: Verdict, rate: number): number => HEIGHT * (before.toMove === "black" ? 1 - rate : rate);
  const start = verdicts[0] ? y(verdicts[0], verdicts[0].best.winRate) : 0;
  const outline = verdicts.map((verdict, index) => `L${x(index + 1)} ${y(verdict, verdict.winRate)}`).join("");
  return (
    <div class="graph">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <path class="share" d={`M0 ${HEIGHT}V${start}${outline}V${HEIGHT}`} />
        <path class="middle" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="now" d={`M${x(ply)} 0V${HEIGHT}`} />
        {verdicts.map(
          (verdict, index) =>
            verdict.marks.length > 0 && (
              <circle
                key={index}
                class={verdict.marks.at(-1)}
                cx={x(index + 1)}
                cy={Math.min(HEIGHT - 4, Math.max(4, y(verdict, verdict.winRate)))}
                r="3.5"
              />
            ),
        )}
      </svg>
      <input
        type="range"
        min={0}
        max={verdicts.length}
        value={ply}
        aria-label={t.graph}
        onInput={(event) => onPly(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
