import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Analyse } from "./analyse/Analyse";
import { Paints } from "./board/Picture";
import { compiled, thinker } from "./engine/client";
import { Learn } from "./learn/Learn";
import { causeOf, Notices, useTask } from "./notices";
import { Play } from "./play/Play";
import { Review } from "./review/Review";
import { go, tab, TABS } from "./route";
import { t } from "./words";

/** For engine authors, at `#bench`: the same search as `tengen bench`. */
function Bench(): VNode {
  const [text, setText] = useState(t.thinking);
  useTask(async (signal) => {
    const { nodes, ms } = await thinker.ask("bench", {}, { signal });
    setText(`${nodes} nodes ${Math.round((1000 * nodes) / ms)} nps`);
  }, []);
  return (
    <p class="status" role="status">
      {text}
    </p>
  );
}

export function App(): VNode {
  const [failure, setFailure] = useState<string>();
  useTask(() => compiled.catch((error: unknown) => setFailure(causeOf(error))), []);
  const Part =
    location.hash === "#bench" ? Bench : { play: Play, analyse: Analyse, review: Review, learn: Learn }[tab.value];
  return (
    <>
      <header>
        <h1>
          tengen <span lang="zh">天元</span>
        </h1>
        <nav>
          {TABS.map((name) => (
            <button key={name} aria-current={name === tab.value ? "page" : undefined} onClick={() => go(name)}>
              {t.tabs[name]}
            </button>
          ))}
        </nav>
      </header>
      <main>
        {failure === undefined ? (
          <Part />
        ) : (
          <p class="card" role="alert">
            {t.noEngine} <small>{failure}</small>
          </p>
        )}
      </main>
      <Notices />
      <Paints />
    </>
  );
}
