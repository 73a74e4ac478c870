// The pieces that every part of the page is laid out with.

import type { ComponentChildren, VNode } from "preact";
import { RULES, type Line, type Rule, type View } from "./engine/types";
import { t } from "./words";

const SIZES = Array.from({ length: 16 }, (_, index) => String(index + 5));

/** The board, with its status and its buttons right beside it, and then the rest. */
export function Stage(props: {
  board: VNode;
  status: ComponentChildren;
  actions: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="stage">
      {props.board}
      <div class="side">
        <p class="status" role="status">
          {props.status}
        </p>
        <div class="row actions">{props.actions}</div>
        {props.children}
      </div>
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly T[];
  name?: (option: T) => string;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ label, value, options, name = String, onChange }: ChoiceProps<T>): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {(options.includes(value) ? options : [...options, value]).map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segments<T extends string>({ label, value, options, name = String, onChange }: ChoiceProps<T>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {name(option)}
        </button>
      ))}
    </div>
  );
}

export function RuleSelect(props: { value: Rule; options?: readonly Rule[]; onChange: (rule: Rule) => void }): VNode {
  return <Select label={t.rule} options={RULES} name={(rule) => t.rules[rule]} {...props} />;
}

export function SizeSelect({ value, onChange }: { value: string; onChange: (size: string) => void }): VNode {
  const name = (size: string): string => (size.includes("x") ? size.replace("x", " × ") : `${size} × ${size}`);
  return (
    <Select label={t.size} value={value.replace(/^(\d+)x\1$/, "$1")} options={SIZES} name={name} onChange={onChange} />
  );
}

/** First, back and forward. A step that is `undefined` cannot be taken. */
export function Steps(props: Record<"first" | "back" | "forward", (() => void) | undefined>): VNode {
  const paths = { first: "M6 6v12M17 6l-6 6 6 6", back: "M15 6l-6 6 6 6", forward: "M9 6l6 6-6 6" };
  return (
    <>
      {(["first", "back", "forward"] as const).map((step) => (
        <button key={step} class="icon" aria-label={t.steps[step]} aria-disabled={!props[step]} onClick={props[step]}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={paths[step]} />
          </svg>
        </button>
      ))}
    </>
  );
}

export const percent = (rate: number): string => `${Math.round(rate * 100)}%`;

export function prospect({ winRate, winIn }: Line): string {
  if (winIn === null) return percent(Math.min(0.99, Math.max(0.01, winRate)));
  return winIn > 0 ? t.winsIn(Math.ceil(winIn / 2)) : t.losesIn(Math.ceil(-winIn / 2));
}

export const moveName = (move: string): string => (move === "pass" ? t.pass : move);

export function standing({ outcome, toMove }: View): string {
  if (!outcome) return t.toMove(t.colors[toMove]);
  if (!outcome.winner) return t.drawn;
  return t.hasWon(t.colors[outcome.winner]) + (outcome.foul ? ` (${t.fouls[outcome.foul]})` : "");
}
