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

function followAddress(): void {
  tab.value = tabOf(location.hash);
  if (!location.hash.startsWith("#/")) return;
  isOpeningLink.value = true;
  attempt(
    openForAnalysis(sourceOf(location.hash)).finally(() => (isOpeningLink.value = false)),
    t.badLink,
  );
}

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
addEventListener("hashchange", followAddress);
followAddress();
resumeLatest();
render(<App />, document.querySelector("#app") ?? document.body);

// Only a secure origin has service workers. Elsewhere the page still needs no network until it is reloaded.
if (import.meta.env.PROD && "serviceWorker" in navigator)
  navigator.serviceWorker.register("offline.js").catch(console.warn);
