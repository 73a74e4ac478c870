// The games that are kept, and the tally against each level.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Card } from "../controls";
import { download } from "../files";
import { attempt } from "../notices";
import { language, t } from "../words";
import { resume, saved, type SavedGame } from "./state";

const ENDINGS = ["won", "drawn", "lost"] as const;
const FIRST_GAMES = 5;

const levelOf = ({ levels }: SavedGame): number | null => levels[0] ?? levels[1];

/** For the person, in a finished game against the engine. */
function ending({ result, levels }: SavedGame): (typeof ENDINGS)[number] | undefined {
  if (!result) return undefined;
  return result.winner === null ? "drawn" : levels[result.winner === "black" ? 0 : 1] === null ? "won" : "lost";
}

function summary(game: SavedGame): string {
  const [end, winner] = [ending(game), game.result?.winner];
  if (!end) return t.unfinished;
  return levelOf(game) === null && winner ? t.hasWon(t.colors[winner]) : t.endings[end];
}

export function History(): VNode | null {
  const [shown, setShown] = useState(FIRST_GAMES);
  const games = saved.value.filter((game) => game.moves > 0);
  if (games.length === 0) return null;
  const finished = games.filter((game) => game.result);
  const levels = [...new Set(finished.flatMap((game) => levelOf(game) ?? []))].sort((a, b) => a - b);
  const tally = levels.map((level) => [
    level,
    ...ENDINGS.map((end) => finished.filter((game) => levelOf(game) === level && ending(game) === end).length),
  ]);
  const open = (game: SavedGame): void => attempt(resume(game).then(() => scrollTo({ top: 0 })));
  return (
    <Card title={t.yourGames}>
      {tally.length > 0 && (
        <table>
          <thead>
            <tr>
              {[t.level, ...ENDINGS.map((end) => t.endings[end])].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tally.map((row) => (
              <tr key={row[0]}>
                {row.map((count, index) => (
                  <td key={index}>{count}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ul class="list">
        {games.slice(0, shown).map((game) => (
          <li key={game.key}>
            <button onClick={() => open(game)}>
              <b>{summary(game)}</b>
              <span>
                {[
                  levelOf(game) === null ? t.sides.both : t.levelName(levelOf(game) ?? 0),
                  t.rules[game.rule],
                  t.moveCount(game.moves),
                ].join(" · ")}
              </span>
              <small>{new Date(game.changed).toLocaleDateString(language, { month: "short", day: "numeric" })}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        {games.length > shown && <button onClick={() => setShown(shown + 50)}>{t.more}</button>}
        <button
          onClick={() =>
            download(
              "tengen-games.sgf",
              games
                .map((game) => game.sgf)
                .reverse()
                .join("\n"),
            )
          }
        >
          {t.exportGames}
        </button>
        {tally.length > 0 && (
          <button onClick={() => download("tengen-tally.csv", [["level", ...ENDINGS], ...tally].join("\n") + "\n")}>
            {t.exportTally}
          </button>
        )}
      </div>
    </Card>
  );
}
