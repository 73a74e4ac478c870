import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Card } from "../controls";
import { thinker } from "../engine/client";
import type { Board, Proof } from "../engine/types";
import { download, sourceOf } from "../files";
import { openLibrary } from "../learn/state";
import { attempt, useTask } from "../notices";
import { language, t } from "../words";

const PROOF_MS = 300_000;

export function ProofCard({
  board,
  isRunning,
  onEnd,
}: {
  board: Board;
  isRunning: boolean;
  onEnd: () => void;
}): VNode | null {
  const [nodes, setNodes] = useState(0);
  /** `null` if the solver gave up. */
  const [proof, setProof] = useState<Proof | null>();
  useTask(
    async (signal) => {
      if (!isRunning) return;
      try {
        setProof(await thinker.ask("prove", { board, ms: PROOF_MS }, { signal, onProgress: setNodes }));
      } finally {
        if (!signal.aborted) onEnd();
      }
    },
    [isRunning],
  );

  if (!isRunning && proof === undefined) return null;
  return (
    <Card title={t.proof}>
      {isRunning ? (
        <p>{t.proving(nodes.toLocaleString(language))}</p>
      ) : (
        <p role="status">
          {proof ? t.proved(proof.winner && t.colors[proof.winner], proof.nodes.toLocaleString(language)) : t.notProved}
        </p>
      )}
      {proof && !isRunning && (
        <>
          <small>{proof.moves.join(" ")}</small>
          <div class="row">
            <button onClick={() => attempt(openLibrary(sourceOf(proof.text, "tengen.proof")))}>{t.browse}</button>
            <button onClick={() => download("tengen.proof", proof.text)}>{t.download}</button>
          </div>
        </>
      )}
    </Card>
  );
}
