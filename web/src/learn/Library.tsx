// A library or a proof: to browse, or to drill, where it answers each move by itself.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { analyse } from "../analyse/state";
import { Board } from "../board/Board";
import type { Sign } from "../board/Picture";
import { after } from "../board/view";
import { Card, moveName, RuleSelect, Segments, Stage, standing, Steps } from "../controls";
import { randomSeed, reader } from "../engine/client";
import type { Board as BoardSpec, LibraryPage, Move } from "../engine/types";
import { OpenFile } from "../files";
import { useTask } from "../notices";
import { playFrom } from "../play/state";
import { language, t } from "../words";
import { changeLibraryRule, library, openLibrary, type OpenLibrary } from "./state";

const MODES = ["browse", "black", "white"] as const;

export function Library(): VNode {
  if (library.value) return <Pages key={library.value.start} open={library.value} />;
  return (
    <Stage board={<Board view={undefined} />} status={t.libraryWhat} actions={<OpenFile onOpen={openLibrary} />}>
      <small>{t.libraryKinds}</small>
    </Stage>
  );
}

function Pages({ open }: { open: OpenLibrary }): VNode {
  const { board, start } = open;
  const [mode, setMode] = useState<(typeof MODES)[number]>("browse");
  const [found, setFound] = useState<{ board: BoardSpec; page: LibraryPage }>();
  const page = found?.page;
  const goTo = (board: BoardSpec): void => void (library.value = { ...open, board });
  const play = (move: Move): void => void (found?.board === board && goTo(after(board, move)));

  useTask(
    async (signal) => {
      const page = await reader.ask("lookUp", { board, seed: randomSeed() }, { signal });
      setFound({ board, page });
      if (mode !== "browse" && mode !== page.view.toMove && page.reply && !page.view.outcome)
        goTo(after(board, page.reply));
    },
    [board, mode],
  );

  const isDrill = mode !== "browse";
  const isOwnTurn = !isDrill || mode === page?.view.toMove;
  const back = (): void =>
    goTo({
      ...board,
      moves: board.moves.slice(0, Math.max(start.moves.length, board.moves.length - (isDrill && isOwnTurn ? 2 : 1))),
    });
  const [hasMoved, first] = [board.moves.length > start.moves.length, page?.moves[0]];
  const known = (page?.moves ?? [])
    .filter(({ move }) => !page?.labels[move])
    .map(({ move, value }): Sign => ({ point: move, kind: "other", text: value ?? undefined }));
  const labels = Object.entries(page?.labels ?? {}).map(([point, text]): Sign => ({ point, kind: "label", text }));
  const note = page && !page.view.outcome && (!page.found ? t.leftLibrary : page.moves.length === 0 && t.libraryEnds);
  return (
    <Stage
      board={
        <Board
          view={page?.view}
          signs={isDrill ? [] : [...known, ...labels]}
          onPick={page && !page.view.outcome && isOwnTurn ? play : undefined}
          confirms={isDrill}
        />
      }
      status={page ? note || standing(page.view) : t.loading}
      actions={
        <>
          <Steps
            first={hasMoved ? () => goTo(start) : undefined}
            back={hasMoved ? back : undefined}
            forward={first && (() => play(first.move))}
          />
          <button onClick={() => analyse(board)}>{t.tabs.analyse}</button>
          <button disabled={!!page?.view.outcome} onClick={() => playFrom(board, isDrill ? mode : undefined)}>
            {t.playFromHere}
          </button>
        </>
      }
    >
      <Segments
        label={t.topics.library}
        value={mode}
        options={MODES}
        name={(mode) => (mode === "browse" ? t.browse : t.sides[mode])}
        onChange={setMode}
      />
      {page?.comment && (
        <Card title={t.comment}>
          <p class="comment">{page.comment}</p>
        </Card>
      )}
      {!isDrill && page && first && (
        <Card title={t.knownMoves}>
          <ul class="list">
            {page.moves.map(({ move, label, comment, value, nodes }) => (
              <li key={move}>
                <button onClick={() => play(move)}>
                  <b>{moveName(move)}</b>
                  <span>
                    {[label, value && !label?.endsWith(value) && value, move === "pass" ? t.anyOtherMove : comment]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                  <small>{nodes.toLocaleString(language)}</small>
                </button>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Card title={t.file}>
        <p>{open.name}</p>
        {open.ruleAssumed && <RuleSelect value={board.rule} onChange={(rule) => changeLibraryRule(open, rule)} />}
        <div class="row">
          <OpenFile onOpen={openLibrary} />
        </div>
      </Card>
    </Stage>
  );
}
