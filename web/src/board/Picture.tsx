// The board as a picture. What can be touched and heard lies over it.

import type { VNode } from "preact";
import type { Color, Move, View } from "../engine/types";
import { columnName, MARGIN, placeOf, upTo } from "./geometry";

/** Something shown on a point. A colour is a stone that is not yet played. */
export interface Sign {
  point: Move;
  kind: Color | "best" | "other" | "label" | "wrong" | "ring" | "allowed";
  text?: string;
}

interface Props {
  view: Pick<View, "width" | "height" | "stones" | "last" | "beforeLast" | "forbidden">;
  signs?: Sign[];
  aim?: Move | undefined;
  bare?: boolean;
}

/** The gradients of the stones, which every picture refers to. */
export function Paints(): VNode {
  const paint = (id: Color, colors: string[]): VNode => (
    <radialGradient id={id} cx="0.36" cy="0.3" r="0.8">
      {colors.map((color, index) => (
        <stop key={color} offset={index / 2} stop-color={color} />
      ))}
    </radialGradient>
  );
  return (
    <svg class="unseen" aria-hidden="true">
      {paint("black", ["#5c5b5e", "#1f1e20", "#09090a"])}
      {paint("white", ["#ffffff", "#f1eee7", "#c4beb2"])}
    </svg>
  );
}

export function Picture({
  view: { width, height, stones, last, beforeLast, forbidden },
  signs = [],
  aim,
  bare,
}: Props): VNode {
  const at = (point: Move): string => `translate(${placeOf(point, height).join(" ")})`;
  const lines =
    upTo(width)
      .map((x) => `M${x} 0V${height - 1}`)
      .join("") +
    upTo(height)
      .map((y) => `M0 ${y}H${width - 1}`)
      .join("");
  const corners = (side: number): number[] => (side >= 13 ? [3, side - 4] : []);
  const stars = corners(width).flatMap((x) => corners(height).map((y) => [x, y]));
  if (width % 2 && height % 2) stars.push([(width - 1) / 2, (height - 1) / 2]);
  const [aimX, aimY] = aim ? placeOf(aim, height) : [];
  return (
    <svg
      class="picture"
      viewBox={`${-MARGIN} ${-MARGIN} ${width - 1 + 2 * MARGIN} ${height - 1 + 2 * MARGIN}`}
      aria-hidden="true"
    >
      <path class="lines" d={lines} />
      <rect class="lines edge" width={width - 1} height={height - 1} />
      {stars.map(([x, y]) => (
        <circle key={`${x} ${y}`} class="star" cx={x} cy={y} r="0.09" />
      ))}
      {!bare && (
        <g class="names">
          {upTo(width).map((x) => (
            <text key={x} x={x} y={height - 0.32}>
              {columnName(x)}
            </text>
          ))}
          {upTo(height).map((y) => (
            <text key={y} x={-0.68} y={y}>
              {height - y}
            </text>
          ))}
        </g>
      )}
      {aim && <path class="aim" d={`M${aimX} 0V${height - 1}M0 ${aimY}H${width - 1}`} />}
      {forbidden.map(({ point }) => (
        <path key={point} class="forbidden" transform={at(point)} d="M-.17-.17.17.17M.17-.17-.17.17" />
      ))}
      {stones.map(({ point, color }) => (
        <g key={point} class={`stone ${color}`} transform={at(point)}>
          <circle class="shadow" cx="0.035" cy="0.055" r="0.47" />
          <circle r="0.465" fill={`url(#${color})`} />
          {(point === last || point === beforeLast) && <circle class="last" r="0.12" />}
        </g>
      ))}
      {signs
        .filter(({ point }) => point !== "pass")
        .map(({ point, kind, text = "" }, index) => (
          <g key={index} class={`sign ${kind}`} transform={at(point)}>
            <circle r={kind === "allowed" ? 0.13 : 0.45} />
            <text
              font-size={Math.min(
                0.48,
                1.25 /
                  Math.max(
                    1,
                    [...text]
                      .slice(0, 4)
                      .join("")
                      .replace(/[^ -~]/gu, "..").length,
                  ),
              )}
            >
              {[...text].slice(0, 4).join("")}
            </text>
          </g>
        ))}
    </svg>
  );
}
