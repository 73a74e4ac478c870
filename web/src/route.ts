// Which part of the page is open. A position's link, which begins with `#/`, belongs to the analysis.

import { signal } from "@preact/signals";

export const TABS = ["play", "analyse", "review", "learn"] as const;
export type Tab = (typeof TABS)[number];

export function tabOf(hash: string): Tab {
  return hash.startsWith("#/") ? "analyse" : (TABS.find((name) => hash === `#${name}`) ?? "play");
}

export const tab = signal(tabOf(location.hash));

export function go(next: Tab): void {
  if (next !== tab.peek()) history.pushState(null, "", `#${next}`);
  tab.value = next;
}
