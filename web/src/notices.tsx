// What went wrong, and other news, in a line that the player can dismiss.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Stopped } from "./engine/client";
import { t } from "./words";

const notices = signal<string[]>([]);

export function notify(text: string): void {
  notices.value = [...notices.peek().filter((old) => old !== text), text].slice(-3);
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Lets a task run, and tells of its failure after these words. */
export function attempt(task: Promise<unknown>, words: string = t.failed): void {
  task.catch((error: unknown) => error instanceof Stopped || notify(`${words} ${causeOf(error)}`));
}

/** Runs a task whenever its inputs change, and aborts it when they change again or its view closes. */
export function useTask(task: (signal: AbortSignal) => Promise<unknown>, inputs: unknown[]): void {
  useEffect(() => {
    const controller = new AbortController();
    attempt(task(controller.signal));
    return () => controller.abort();
  }, inputs);
}

export function Notices(): VNode {
  return (
    <div class="notices" role="alert">
      {notices.value.map((text) => (
        <p key={text}>
          <span>{text}</span>
          <button aria-label={t.dismiss} onClick={() => (notices.value = notices.value.filter((old) => old !== text))}>
            ×
          </button>
        </p>
      ))}
    </div>
  );
}
