import { render } from "preact";
import { isOpeningLink, openForAnalysis } from "./analyse/state";
import { App } from "./App";
import "./board/board.css";
import { sourceOf } from "./files";
import { attempt } from "./notices";
import { resumeLatest } from "./play/state";
import { tab, tabOf } from "./route";
import "./style.css";
import { language, t } from "./words";

function followAddress({ hash }: { hash: string }): void {
  tab.value = tabOf(hash);
  if (!hash.startsWith("#/")) return;
  isOpeningLink.value = true;
  attempt(
    openForAnalysis(sourceOf(hash)).finally(() => (isOpeningLink.value = false)),
    t.badLink,
  );
}

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
// By the time the event arrives, the analysis may have written its own link over the new one.
addEventListener("hashchange", (event) => followAddress(new URL(event.newURL)));
followAddress(location);
resumeLatest();
render(<App />, document.querySelector("#app") ?? document.body);

// Only a secure origin has service workers. Elsewhere the page still needs no network until it is reloaded.
if (import.meta.env.PROD && "serviceWorker" in navigator)
  navigator.serviceWorker.register("offline.js").catch(console.warn);
