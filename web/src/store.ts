// What the page keeps in the browser. Each value has a key and a version of its own, so none can spoil another.

import { notify } from "./notices";
import { t } from "./words";

const PREFIX = "tengen.";
const VERSION = 1;

/** These are damaged or from a later version, and are never written over. */
const unreadable = new Set<string>();

export function load<T>(key: string, isValid: (value: Partial<T>) => boolean): T | undefined {
  try {
    const text = localStorage.getItem(PREFIX + key);
    if (text === null) return undefined;
    const { version, value } = JSON.parse(text) as { version: unknown; value: Partial<T> };
    if (version === VERSION && isValid(value)) return value as T;
  } catch {
    // It is unreadable all the same.
  }
  unreadable.add(key);
  notify(t.storeUnreadable);
  return undefined;
}

/** `undefined` removes the old value. */
export function save(key: string, value: unknown): void {
  if (unreadable.has(key)) return;
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  } catch {
    notify(t.storeFull);
  }
}

export function keysFrom(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + start) ? [key.slice(PREFIX.length)] : [],
    );
  } catch {
    // The browser allows no store, which the first save reports.
    return [];
  }
}
