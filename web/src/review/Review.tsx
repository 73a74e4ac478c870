import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { useView } from "../board/view";
import { Card, RuleSelect, Select, Stage } from "../controls";
import { thinker } from "../engine/client";
import type { FileGame } from "../engine/types";
import { OpenFile, Paste, sourceOf } from "../files";
import { attempt, useTask } from "../notices";
import { current } from "../play/state";
import { t } from "../words";
import { opened, openForReview, type Opened } from "./state";
import { Verdicts } from "./Verdicts";

/** For each move. */
const REVIEW_MS = 250;

function title(game: FileGame | { error: string }): string {
  if ("error" in game) return game.error;
  const players = game.players.some(Boolean) && game.players.map((name) => name ?? "?").join(" – ");
  return [players, game.event, game.result, t.moveCount(game.board.moves.length)].filter(Boolean).join(" · ");
}

export function Review(): VNode {
  const file = opened.value;
  const game = file?.listing.games[file.index];
  const review = file?.reviews[file.index];
  if (!file || !game || "error" in game) {
    return (
      <Stage board={<Board view={undefined} />} status={game ? title(game) : t.reviewWhat} actions={null}>
        <Sources file={file} />
      </Stage>
    );
  }
  if (!review) return <Reviewing key={file} file={file} game={game} />;
  return (
    <Verdicts key={review} review={review} board={game.board}>
      <Sources file={file} />
    </Verdicts>
  );
}

function Reviewing({ file, game }: { file: Opened; game: FileGame }): VNode {
  const [share, setShare] = useState(0);
  const [isRunning, setRunning] = useState(true);
  useTask(
    async (signal) => {
      if (!isRunning) return;
      const { name, rule, bytes, index } = file;
      try {
        const review = await thinker.ask(
          "review",
          { file: { name, rule }, index, ms: REVIEW_MS },
          { bytes, signal, onProgress: setShare },
        );
        if (opened.peek() === file) opened.value = { ...file, reviews: { ...file.reviews, [index]: review } };
      } finally {
        setRunning(false);
      }
    },
    [isRunning],
  );
  return (
    <Stage
      board={<Board view={useView(game.board)} />}
      status={isRunning ? t.reviewing : t.stopped}
      actions={
        <>
          <progress value={share} aria-label={t.reviewing} />
          <button onClick={() => setRunning(!isRunning)}>{isRunning ? t.stop : t.start}</button>
        </>
      }
    >
      <Sources file={file} />
    </Stage>
  );
}

function Sources({ file }: { file: Opened | undefined }): VNode {
  const [played, games] = [current.value?.game, file?.listing.games ?? []];
  const game = file && games[file.index];
  return (
    <Card title={t.game}>
      {file && games.length > 1 ? (
        <Select
          label={file.listing.hasMore ? t.firstGames(games.length) : file.name || t.game}
          value={String(file.index)}
          options={games.map((_, index) => String(index))}
          name={(index) => `${Number(index) + 1}. ${title(games[Number(index)] ?? { error: "" })}`}
          onChange={(index) => (opened.value = { ...file, index: Number(index) })}
        />
      ) : (
        game && <p>{title(game)}</p>
      )}
      {file && game && "board" in game && (
        <>
          <RuleSelect value={game.board.rule} onChange={(rule) => attempt(openForReview(file, rule, file.index))} />
          {game.ruleAssumed && <small>{t.ruleAssumed}</small>}
        </>
      )}
      <div class="row">
        {played && played.board.moves.length > 0 && played.board.rule !== "connect6" && (
          <button onClick={() => attempt(openForReview(sourceOf(played.sgf)))}>{t.latestGame}</button>
        )}
        <OpenFile onOpen={openForReview} />
      </div>
      <Paste onOpen={openForReview} />
    </Card>
  );
}
