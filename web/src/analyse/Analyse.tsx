import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { Sign } from "../board/Picture";
import { after, lineSigns, useView } from "../board/view";
import { Card, moveName, prospect, RuleSelect, Segments, SizeSelect, Stage, standing, Steps } from "../controls";
import { referee, thinker } from "../engine/client";
import type { Analysis, Board as BoardSpec, Color, Line, Move, View } from "../engine/types";
import { OpenFile, Paste } from "../files";
import { attempt, notify, useTask } from "../notices";
import { playFrom } from "../play/state";
import { language, t } from "../words";
import { ProofCard } from "./ProofCard";
import { analyse, cut, isOpeningLink, linkOf, openForAnalysis, playMove, study, visit } from "./state";
import { Variations } from "./Variations";

/** A page that is left open goes quiet after this. */
const SEARCH_MS = 60_000;
const LINES = 4;
const TOOLS = ["move", "black", "white", "erase"] as const;

function setUp(stones: View["stones"], toMove: Color): string {
  const of = (color: Color): string => stones.flatMap((stone) => (stone.color === color ? stone.point : [])).join("");
  return `${of("black")}/${of("white")}/${toMove.charAt(0)}`;
}

function sign({ moves: [point], winRate, winIn }: Line, rank: number): Sign {
  const text =
    winIn === null ? String(Math.min(99, Math.max(1, Math.round(winRate * 100)))) : winIn > 0 ? t.winSign : t.lossSign;
  return { point, kind: rank === 0 ? "best" : "other", text };
}

export function Analyse(): VNode {
  const { root, node } = study.value;
  const board = after(study.value.board, ...node.path);
  const [link, view] = [linkOf(board), useView(board)];
  const [tool, setTool] = useState<(typeof TOOLS)[number]>("move");
  const [task, setTask] = useState<"search" | "proof">();
  const [found, setFound] = useState<{ link: string; analysis: Analysis }>();
  const [preview, setPreview] = useState<{ link: string; moves: Move[] }>();
  const analysis = found?.link === link ? found.analysis : undefined;

  useEffect(() => {
    if (!isOpeningLink.value) history.replaceState(null, "", link);
  }, [link, isOpeningLink.value]);
  useTask(
    async (signal) => {
      if (task !== "search" || (await referee.ask("view", { board }, { signal })).outcome) return;
      const onProgress = (analysis: Analysis): void => setFound({ link, analysis });
      onProgress(await thinker.ask("analyze", { board, lines: LINES, ms: SEARCH_MS }, { signal, onProgress }));
    },
    [link, task],
  );

  /** A change that the stones do not fit is refused, and the old board stays. */
  const replace = (next: BoardSpec): void =>
    attempt(
      referee.ask("view", { board: next }).then(() => analyse(next)),
      t.refused,
    );
  const arrange = (stones: View["stones"], toMove: Color): void =>
    replace({ ...board, start: setUp(stones, toMove), moves: [] });
  const pick = (point: Move): void => {
    if (!view) return;
    const others = view.stones.filter((stone) => stone.point !== point);
    if (tool !== "move") arrange(tool === "erase" ? others : [...others, { point, color: tool }], view.toMove);
    else if (!node.path.includes(point)) playMove(point);
  };
  const share = async (): Promise<void> => {
    await navigator.clipboard.writeText(location.href);
    notify(t.copied);
  };

  const [parent, next] = [node.parent, node.children[0]];
  const signs = view && preview?.link === link ? lineSigns(preview.moves, view) : (analysis?.lines.map(sign) ?? []);
  return (
    <Stage
      board={
        <Board
          view={view}
          signs={signs}
          onPick={view?.outcome && tool === "move" ? undefined : pick}
          picksStones={tool !== "move"}
        />
      }
      status={
        view && (
          <>
            {standing(view)} <small>{view.opening?.[language]}</small>
          </>
        )
      }
      actions={
        <>
          <Steps
            first={parent && (() => visit(root))}
            back={parent && (() => visit(parent))}
            forward={next && (() => visit(next))}
          />
          <button class="primary" onClick={() => setTask(task === "search" ? undefined : "search")}>
            {task === "search" ? t.stop : t.search}
          </button>
          <button disabled={!!view?.outcome} onClick={() => setTask(task === "proof" ? undefined : "proof")}>
            {task === "proof" ? t.stop : t.prove}
          </button>
        </>
      }
    >
      <ProofCard key={link} board={board} isRunning={task === "proof"} onEnd={() => setTask(undefined)} />
      {analysis && (
        <Card title={t.bestMoves}>
          <ul class="list">
            {analysis.lines.map((line, rank) => (
              <li
                key={rank}
                onPointerEnter={(event) => event.pointerType === "mouse" && setPreview({ link, moves: line.moves })}
                onPointerLeave={() => setPreview(undefined)}
              >
                <button onClick={() => playMove(line.moves[0])}>
                  <b>{moveName(line.moves[0])}</b>
                  <span>{line.moves.slice(1).map(moveName).join(" ")}</span>
                  <b>{prospect(line)}</b>
                </button>
              </li>
            ))}
          </ul>
          <small>{t.effort(analysis.depth, analysis.nodes.toLocaleString(language))}</small>
        </Card>
      )}
      {root.children.length > 0 && (
        <Card title={t.variations}>
          <Variations from={root.children} current={node} />
          <div class="row">
            <button disabled={!parent} onClick={() => cut(node)}>
              {t.deleteMove}
            </button>
          </div>
        </Card>
      )}
      <Card title={t.position}>
        <Segments label={t.tool} value={tool} options={TOOLS} name={(tool) => t.tools[tool]} onChange={setTool} />
        {view && tool !== "move" && (
          <Segments
            label={t.sideToMove}
            value={view.toMove}
            options={["black", "white"]}
            name={(color) => t.toMove(t.colors[color])}
            onChange={(color) => arrange(view.stones, color)}
          />
        )}
        <div class="fields">
          <RuleSelect
            value={board.rule}
            onChange={(rule) => (study.value = { ...study.value, board: { ...study.value.board, rule } })}
          />
          <SizeSelect value={board.size} onChange={(size) => replace({ ...board, size })} />
        </div>
        <div class="row">
          <button onClick={() => replace({ ...board, start: "empty", moves: [] })}>{t.clear}</button>
          <button onClick={() => playMove("pass")} disabled={!!view?.outcome}>
            {t.pass}
          </button>
          <button onClick={() => attempt(share(), t.copyByHand)}>{t.copyLink}</button>
          <button onClick={() => playFrom(board)} disabled={!!view?.outcome}>
            {t.playFromHere}
          </button>
          <OpenFile onOpen={openForAnalysis} />
        </div>
        <Paste onOpen={openForAnalysis} />
      </Card>
    </Stage>
  );
}
