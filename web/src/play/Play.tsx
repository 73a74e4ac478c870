import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { analyse } from "../analyse/state";
import { Board } from "../board/Board";
import type { Sign } from "../board/Picture";
import { moveName, Stage, standing } from "../controls";
import { randomSeed, thinker } from "../engine/client";
import type { Color, Game, Move } from "../engine/types";
import { sourceOf } from "../files";
import { attempt, notify, useTask } from "../notices";
import { openForReview } from "../review/state";
import { language, t } from "../words";
import { History } from "./History";
import { NewGame } from "./NewGame";
import { OpeningStep, stepSigns, withPick } from "./OpeningStep";
import { act, current } from "./state";

const MOVE_MS = 2000;
const HINT_MS = 1000;

const levelOf = ({ levels }: Game, color: Color): number | null => levels[color === "black" ? 0 : 1];

/** The engine's action is what a person would type in the terminal. */
const inWords = (action: string): string =>
  action.replace(/^(swap|stay|offer|keep|pass)/, (word) => t.actions[word as keyof typeof t.actions]);

export function Play(): VNode {
  const game = current.value?.game;
  const isEnginesTurn = !!game && !game.result && levelOf(game, game.actor) !== null;
  const isPlayersTurn = !!game && !game.result && !isEnginesTurn;
  const [picked, setPicked] = useState<Move[]>([]);
  const [hint, setHint] = useState<{ game: Game; action?: string }>();
  const [news, setNews] = useState<string[]>([]);
  const [mayResign, setMayResign] = useState(false);
  useEffect(() => {
    setPicked([]);
    setMayResign(false);
  }, [game]);
  useEffect(() => setNews([]), [current.value?.key]);

  useTask(
    async (signal) => {
      if (!isEnginesTurn) return;
      const action = await thinker.ask(
        "advise",
        { sgf: game.sgf, hint: false, seed: randomSeed(), ms: MOVE_MS },
        { signal },
      );
      setNews((news) => [...news, inWords(action)]);
      if (current.peek()?.game === game) await act(action);
    },
    [game],
  );
  const isHinting = !!hint && hint.game === game;
  useTask(
    async (signal) => {
      if (!isHinting) return;
      const action = await thinker.ask(
        "advise",
        { sgf: game.sgf, hint: true, seed: randomSeed(), ms: HINT_MS },
        { signal },
      );
      setHint({ game, action });
    },
    [isHinting],
  );

  const send = (action: string): void => {
    setNews([]);
    attempt(act(action), t.refused);
  };
  const pick = (point: Move): void => {
    const foul = game?.view.toMove === "black" && game.view.forbidden.find((each) => each.point === point)?.foul;
    if (game?.step) setPicked(withPick(game.step, picked, point));
    else if (foul) notify(`${point} ${t.forbidden(t.fouls[foul])}`);
    else send(point);
  };

  const advice = isHinting ? hint.action : undefined;
  const hinted = (advice?.match(/[a-z]\d+/g) ?? []).map((point): Sign => ({ point, kind: "ring" }));
  const status = (game: Game): string => {
    if (game.result?.resigned && game.result.winner) return t.wonByResignation(t.colors[game.result.winner]);
    if (isEnginesTurn || (isHinting && !advice)) return t.thinking;
    if (advice) return t.hintIs(inWords(advice));
    if (game.stonesDue && !game.result) return t.toPlace(t.colors[game.actor], game.stonesDue);
    return game.step ? t.toDecide(t.colors[game.actor]) : standing(game.view);
  };
  return (
    <Stage
      board={
        <Board
          view={game?.view}
          signs={[...(game ? stepSigns(game, picked) : []), ...hinted]}
          onPick={isPlayersTurn ? pick : undefined}
          confirms={!game?.step}
        />
      }
      status={
        game ? (
          <>
            {status(game)} {news.length > 0 && <small>tengen: {news.map(moveName).join(" · ")}</small>}
          </>
        ) : (
          t.loading
        )
      }
      actions={
        game && (
          <>
            <button disabled={!game.canUndo} onClick={() => send("undo")}>
              {t.undo}
            </button>
            {game.result ? (
              <button
                class="primary"
                disabled={game.board.moves.length === 0 || game.board.rule === "connect6"}
                onClick={() => attempt(openForReview(sourceOf(game.sgf)))}
              >
                {t.tabs.review}
              </button>
            ) : (
              <>
                <button disabled={!isPlayersTurn} onClick={() => isHinting || setHint({ game })}>
                  {t.hint}
                </button>
                {game.board.rule === "renju" && !game.step && (
                  <button disabled={!isPlayersTurn} onClick={() => send("pass")}>
                    {t.pass}
                  </button>
                )}
                <button disabled={!isPlayersTurn} onClick={() => (mayResign ? send("resign") : setMayResign(true))}>
                  {mayResign ? t.reallyResign : t.resign}
                </button>
              </>
            )}
            {game.board.rule !== "connect6" && <button onClick={() => analyse(game.board)}>{t.tabs.analyse}</button>}
          </>
        )
      }
    >
      {isPlayersTurn && game.step && <OpeningStep step={game.step} picked={picked} onAct={send} />}
      {game && <Players game={game} />}
      <NewGame />
      <History />
    </Stage>
  );
}

function Players({ game }: { game: Game }): VNode {
  const facts = [
    t.rules[game.board.rule],
    game.openingRule && t.openingRules[game.openingRule],
    game.view.opening?.[language],
  ];
  return (
    <div class="players">
      {(["black", "white"] as const).map((color) => (
        <p key={color} class={!game.result && game.actor === color ? "on-move" : undefined}>
          <span class={`dot ${color}`} role="img" aria-label={t.colors[color]} />
          {levelOf(game, color) === null ? t.player : `tengen · ${t.levelName(levelOf(game, color) ?? 0)}`}
        </p>
      ))}
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}
