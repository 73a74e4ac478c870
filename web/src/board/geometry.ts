import type { Move } from "../engine/types";

/** The wood beyond the outer lines, in units of one line's distance from the next. */
export const MARGIN = 0.95;

export const columnName = (x: number): string => String.fromCharCode(97 + x);

/** Rows count from the top here, as the screen's do. */
export const pointAt = (x: number, y: number, height: number): Move => `${columnName(x)}${height - y}`;

export const placeOf = (point: Move, height: number): [number, number] => [
  point.charCodeAt(0) - 97,
  height - Number(point.slice(1)),
];

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
