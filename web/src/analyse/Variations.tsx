import type { VNode } from "preact";
import { moveName } from "../controls";
import { visit, type Node } from "./state";

/** The line that begins with a node's children, with each other branch set in after the move that it replaces. */
export function Variations({ from, current }: { from: Node[]; current: Node }): VNode {
  const parts: VNode[] = [];
  for (let [node, ...others] = from; node; [node, ...others] = node.children) {
    const shown = node;
    parts.push(
      <button key={node.path.join()} aria-current={node === current} onClick={() => visit(shown)}>
        <small>{node.path.length}</small> {moveName(node.path.at(-1) ?? "")}
      </button>,
      ...others.map((other) => <Variations key={`${other.path.join()} branch`} from={[other]} current={current} />),
    );
  }
  return <div class="variation">{parts}</div>;
}
