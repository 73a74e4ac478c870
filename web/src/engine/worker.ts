import { initSync, Session } from "./generated/tengen";
import type { FromWorker, ToWorker } from "./types";

let session: Session | undefined;

self.onmessage = ({ data: { id, module, request, bytes } }: MessageEvent<ToWorker>): void => {
  const send = (kind: FromWorker["kind"], text: string): void => self.postMessage({ id, kind, text });
  try {
    initSync({ module });
    session ??= Session.start();
    send("answer", session.answer(request, bytes, { report: (progress) => send("progress", progress) }));
  } catch (error) {
    send(typeof error === "string" ? "refusal" : "trap", String(error));
  }
};
