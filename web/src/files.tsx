// Files that come in and go out.

import type { VNode } from "preact";
import { attempt } from "./notices";
import { t } from "./words";

/** A WebAssembly module has little room for more. */
const MOST_BYTES = 1 << 30;

export interface Source {
  name: string;
  bytes: Uint8Array;
}

export const sourceOf = (text: string, name = ""): Source => ({ name, bytes: new TextEncoder().encode(text) });

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function OpenFile({ onOpen }: { onOpen: (source: Source) => Promise<void> }): VNode {
  const open = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    if (file.size > MOST_BYTES) throw new Error(t.tooLarge);
    await onOpen({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  };
  return (
    <label class="button">
      {t.openFile}
      <input type="file" class="unseen" onChange={(event) => attempt(open(event.currentTarget), t.badFile)} />
    </label>
  );
}

export function Paste({ onOpen }: { onOpen: (source: Source) => Promise<void> }): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(onOpen(sourceOf(new FormData(event.target as HTMLFormElement).get("text") as string)), t.badText);
  };
  return (
    <form class="row" onSubmit={submit}>
      <textarea
        name="text"
        rows={1}
        required
        aria-label={t.paste}
        placeholder={t.paste}
        spellcheck={false}
        autocapitalize="off"
      />
      <button>{t.open}</button>
    </form>
  );
}
