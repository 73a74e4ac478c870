import type { VNode } from "preact";
import { Segments } from "../controls";
import { t } from "../words";
import { Library } from "./Library";
import { Openings } from "./Openings";
import { Puzzles } from "./Puzzles";
import { topic, TOPICS } from "./state";

export function Learn(): VNode {
  const Topic = { puzzles: Puzzles, openings: Openings, library: Library }[topic.value];
  return (
    <div class="learn">
      <Segments
        label={t.tabs.learn}
        value={topic.value}
        options={TOPICS}
        name={(name) => t.topics[name]}
        onChange={(name) => (topic.value = name)}
      />
      <Topic />
    </div>
  );
}
