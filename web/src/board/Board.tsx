// The board that is played on: by mouse, by keyboard, or by a touch that aims and another that confirms.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Move, View } from "../engine/types";
import { t } from "../words";
import { MARGIN, placeOf, pointAt, upTo } from "./geometry";
import { Picture, type Sign } from "./Picture";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const BLANK: View = {
  width: 15,
  height: 15,
  stones: [],
  last: null,
  toMove: "black",
  forbidden: [],
  outcome: null,
  opening: null,
};

interface Props {
  view: View | undefined;
  signs?: Sign[];
  onPick?: ((point: Move) => void) | undefined;
  /** Whether a touch only aims. */
  confirms?: boolean;
  /** Whether a stone can be picked too. */
  picksStones?: boolean;
}

export function Board({ view = BLANK, signs = [], onPick, confirms, picksStones }: Props): VNode {
  const { width, height } = view;
  const [aim, setAim] = useState<Move>();
  const [cursor, setCursor] = useState("");
  const isTouch = useRef(false);
  const grid = useRef<HTMLDivElement>(null);
  useEffect(() => setAim(undefined), [view, !onPick]);

  const stones = new Map(view.stones.map(({ point, color }) => [point, color]));
  const [cursorX, cursorY] = placeOf(cursor, height);
  const focus = cursorX < width && cursorY >= 0 ? cursor : pointAt(width >> 1, (height - 1) >> 1, height);
  const isOpen = (point: Move): boolean => !!onPick && (!!picksStones || !stones.has(point));

  const pick = (point: Move): void => {
    const onlyAims = confirms && isTouch.current && aim !== point;
    isTouch.current = false;
    setCursor(point);
    setAim(onlyAims && isOpen(point) ? point : undefined);
    if (!onlyAims && isOpen(point)) onPick?.(point);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [[x, y], step] = [placeOf(focus, height), ARROWS[event.key]];
    if (step) {
      const within = (line: number, side: number): number => Math.min(side - 1, Math.max(0, line));
      const next = pointAt(within(x + step[0], width), within(y + step[1], height), height);
      grid.current?.querySelector<HTMLElement>(`[data-point="${next}"]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      isTouch.current = false;
      pick(focus);
    } else return;
    event.preventDefault();
  };
  const describe = (point: Move): string => {
    const [stone, foul] = [stones.get(point), view.forbidden.find((each) => each.point === point)?.foul];
    const texts = signs.filter((sign) => sign.point === point).map((sign) => sign.text ?? t.marked);
    return [
      point,
      stone && t.colors[stone],
      point === view.last && t.lastMove,
      foul && t.forbidden(t.fouls[foul]),
      ...texts,
    ]
      .filter(Boolean)
      .join(", ");
  };

  const [across, down] = [width, height].map((side) => side - 1 + 2 * MARGIN) as [number, number];
  const inset = [down, across].map((side) => `${(100 * (MARGIN - 0.5)) / side}%`).join(" ");
  return (
    <div class="table">
      <div class="board wood" style={{ "--shape": across / down }}>
        <Picture view={view} signs={aim ? [...signs, { point: aim, kind: view.toMove }] : signs} aim={aim} />
        <div
          ref={grid}
          class={`points ${onPick && !picksStones ? view.toMove : ""}`}
          style={{ inset }}
          role="grid"
          aria-label={t.board}
          onPointerDown={(event) => (isTouch.current = event.pointerType !== "mouse")}
          onKeyDown={onKeyDown}
        >
          {upTo(height).map((y) => (
            <div key={y} role="row">
              {upTo(width)
                .map((x) => pointAt(x, y, height))
                .map((point) => (
                  <div
                    key={point}
                    role="gridcell"
                    class={isOpen(point) ? "open" : undefined}
                    data-point={point}
                    aria-label={describe(point)}
                    tabIndex={point === focus ? 0 : -1}
                    onFocus={() => setCursor(point)}
                    onClick={() => pick(point)}
                  />
                ))}
            </div>
          ))}
        </div>
      </div>
      {aim && (
        <button class="primary confirm" onClick={() => pick(aim)}>
          {t.confirm(aim)}
        </button>
      )}
    </div>
  );
}
