// The library runs in workers, so the page never waits for it. A busy worker reads no message, so to stop one is to end it.

import moduleUrl from "./generated/tengen_bg.wasm?url";
import type { Api, FromWorker, ToWorker } from "./types";
import EngineWorker from "./worker?worker&inline";

/** Compiled from its bytes, since streaming would need the server to name the right type. */
export const compiled: Promise<WebAssembly.Module> = fetch(moduleUrl).then(async (response) => {
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Stopped extends Error {}

interface Options<Progress> {
  bytes?: Uint8Array;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

interface Pending {
  hear: (message: FromWorker) => void;
  reject: (error: unknown) => void;
}

class Client {
  private worker: Worker | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  /** If it `preempts`, each request ends the one before. */
  constructor(private readonly preempts: boolean) {}

  ask<K extends keyof Api>(
    ask: K,
    request: Api[K]["request"],
    { bytes = new Uint8Array(), onProgress, signal }: Options<Api[K]["progress"]> = {},
  ): Promise<Api[K]["answer"]> {
    if (signal?.aborted) return Promise.reject(new Stopped());
    if (this.preempts) this.stop();
    const [id, worker] = [++this.lastId, (this.worker ??= this.start())];
    return new Promise((resolve, reject) => {
      const hear = ({ kind, text }: FromWorker): void => {
        if (kind === "progress") return onProgress?.(JSON.parse(text) as Api[K]["progress"]);
        if (kind === "trap") return this.stop(new Error(text));
        this.pending.delete(id);
        if (kind === "answer") resolve(JSON.parse(text) as Api[K]["answer"]);
        else reject(new Error(text));
      };
      this.pending.set(id, { hear, reject });
      signal?.addEventListener("abort", () => {
        if (this.preempts && this.pending.has(id)) this.stop();
        this.pending.delete(id);
        reject(new Stopped());
      });
      const message = (module: WebAssembly.Module): ToWorker => ({
        id,
        module,
        request: JSON.stringify({ ask, ...request }),
        bytes,
      });
      // The page has one message of its own for a module that does not load.
      compiled.then(
        (module) => worker.postMessage(message(module)),
        () => this.stop(),
      );
    });
  }

  stop(cause: Error = new Stopped()): void {
    if (this.pending.size === 0) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.pending.forEach(({ reject }) => reject(cause));
    this.pending.clear();
  }

  private start(): Worker {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.pending.get(data.id)?.hear(data);
    worker.onerror = ({ message }) => this.stop(new Error(message));
    return worker;
  }
}

/** For what takes no time: positions and moves. */
export const referee = new Client(false);
/** For searches, one at a time. */
export const thinker = new Client(true);
/** For files, which may be large. It holds the open library. */
export const reader = new Client(false);

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);
