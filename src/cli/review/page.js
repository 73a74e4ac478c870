"use strict";

const byId = id => document.getElementById(id);
const { width, height, players, facts, moves, notes, boards } = JSON.parse(byId("review").textContent);
const COLORS = ["black", "white"];
const CELL = 40, MARGIN = 46, RADIUS = 18.5, GRAPH_MARGIN = 8;

// How many moves are on the board, and whether the better line is asked for.
let shown = 0, wantsLine = false;

// Children go in as nodes or as text, never as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

const capital = text => text[0].toUpperCase() + text.slice(1);
const words = mark => mark.replace("-", " ");
// A swap or an offer is shown with the move that follows it.
const allMarks = move => [...move.choices.flatMap(choice => choice.marks), ...move.marks];
const worstMark = move => allMarks(move).at(-1) ?? "";
const hasBetter = move => move !== undefined && move.best !== move.move;

// An estimate never reads as a certainty.
const percent = rate => `${Math.min(99, Math.max(1, Math.round(rate * 100)))}%`;
const prospect = ({ win_in, win_rate }) =>
  win_in === null ? percent(win_rate) : `${win_in > 0 ? "wins" : "loses"} in ${Math.abs(win_in)}`;

// Black's score on each board.
const scores = [[moves[0], moves[0]], ...moves.map(move => [move, move.played])].map(([move, score]) => ({
  rate: move.to_move === "black" ? score.win_rate : 1 - score.win_rate,
  isForced: score.win_in !== null,
}));

const columnX = column => MARGIN + column * CELL;
const rowY = row => MARGIN + (height - 1 - row) * CELL;

function at(point, name, ...children) {
  const x = columnX(point.charCodeAt(0) - "a".charCodeAt(0)), y = rowY(point.slice(1) - 1);
  return svg("g", { class: name, transform: `translate(${x} ${y})`, "data-point": point }, ...children);
}

const stone = (point, name, label) => at(point, name,
  svg("circle", { class: "shadow", cx: 1, cy: 2, r: RADIUS }),
  svg("circle", { class: "face", r: RADIUS }),
  svg("text", {}, label));

function drawGrid() {
  const [left, right, top, bottom] = [columnX(0), columnX(width - 1), rowY(height - 1), rowY(0)];
  const whole = { width: right + MARGIN, height: bottom + MARGIN };
  byId("board").setAttribute("viewBox", `0 0 ${whole.width} ${whole.height}`);
  const grid = byId("grid"), away = 31;
  grid.append(svg("rect", { ...whole, filter: "url(#grain)" }));
  for (let column = 0; column < width; column++) {
    const x = columnX(column), letter = String.fromCharCode("a".charCodeAt(0) + column);
    grid.append(svg("path", { d: `M${x} ${top}V${bottom}` }));
    grid.append(...[top - away, bottom + away].map(y => svg("text", { x, y }, letter)));
  }
  for (let row = 0; row < height; row++) {
    const y = rowY(row);
    grid.append(svg("path", { d: `M${left} ${y}H${right}` }));
    grid.append(...[left - away, right + away].map(x => svg("text", { x, y }, row + 1)));
  }
  grid.append(svg("path", { d: `M${left} ${top}H${right}V${bottom}H${left}Z`, "stroke-width": 2 }));
  const corners = Math.min(width, height) < 11 ? [] : [3, width - 4].flatMap(x => [[x, 3], [x, height - 4]]);
  const centre = width % 2 && height % 2 ? [[width >> 1, height >> 1]] : [];
  grid.append(...[...corners, ...centre].map(([x, y]) => svg("circle", { cx: columnX(x), cy: rowY(y), r: 3.5 })));
}

function drawStones(move) {
  const showsLine = wantsLine && hasBetter(move);
  const numbers = new Map(moves.slice(0, shown).map(each => [each.move, each.number]));
  const parts = COLORS.flatMap((color, side) => boards[shown].stones[side].split(" ").filter(Boolean).map(point =>
    stone(point, showsLine && point === move.move ? `${color} undone` : color, numbers.get(point) ?? "")));
  if (showsLine) {
    const first = COLORS.indexOf(move.to_move);
    parts.push(...move.pv.slice(0, 12).flatMap((point, ply) => point === "pass" ? [] :
      stone(point, `${COLORS[(first + ply) % 2]} imagined`, String.fromCharCode("A".charCodeAt(0) + ply))));
  } else {
    if (hasBetter(move) && move.marks.length && move.best !== "pass") {
      parts.push(at(move.best, "", svg("circle", { class: "better", r: 13 })));
    }
    for (const { point, reason } of boards[shown].forbidden) {
      parts.push(at(point, "forbidden", svg("path", { d: "M-8-8L8 8M8-8L-8 8" }), svg("title", {}, reason)));
    }
  }
  if (move && move.move !== "pass") {
    parts.push(at(move.move, worstMark(move), svg("circle", { class: "ring", r: RADIUS + 1 })));
  }
  byId("stones").replaceChildren(...parts);
}

function describe(move) {
  if (!move) {
    const help = "Step with ← and →, or pick a move in the graph. ↑ and ↓ go from error to error.";
    return [html("h2", {}, "Start"), html("p", { class: "aside" }, help)];
  }
  const badges = (hasBetter(move) || move.role !== "move" ? move.marks : ["best"]).map(mark => html("span", { class: `badge ${mark}` }, words(mark)));
  const title = html("h2", {}, html("span", { class: `stone ${move.to_move}` }), `${move.number}. ${move.move}`, ...badges);
  const side = capital(move.to_move), lost = Math.round(move.loss * 100);
  const standing = move.played.win_in === 1 ? `${side} makes five.`
    : move.played.win_in === -1 ? `${side} loses by a forbidden move.`
    : move.played.win_in !== null ? `${side} ${prospect(move.played)} plies.`
    : `${side}'s win rate is ${prospect(move.played)}.`;
  const parts = [title, ...notes[move.number - 1].map(note => html("p", {}, `${capital(note)}.`)), html("p", {}, standing)];
  const cost = lost ? `: ${lost}% lost` : "";
  if (hasBetter(move)) parts.push(html("p", {}, "Best was ", html("b", {}, move.best), ` (${prospect(move)})${cost}.`));
  if (move.pv.length > 1) parts.push(html("p", { class: "aside" }, move.pv.slice(0, 12).join(" ")));
  return parts;
}

function drawVerdict(move) {
  const forbidden = boards[shown].forbidden.map(({ point, reason }) => `${point} (${reason})`).join(", ");
  const note = forbidden ? [html("p", { class: "aside" }, `Forbidden to Black: ${forbidden}`)] : [];
  byId("verdict").replaceChildren(...describe(move), ...note);
}

function drawGraph() {
  const box = byId("graph").getBoundingClientRect();
  const x = index => GRAPH_MARGIN + index / moves.length * (box.width - 2 * GRAPH_MARGIN);
  const y = index => GRAPH_MARGIN + (1 - scores[index].rate) * (box.height - 2 * GRAPH_MARGIN);
  const curve = scores.map((_, index) => `L${x(index)} ${y(index)}`).join("");
  byId("graph").replaceChildren(
    svg("path", { class: "share", d: `M0 ${box.height}V${y(0)}${curve}H${box.width}V${box.height}Z` }),
    svg("path", { class: "level", d: `M0 ${box.height / 2}H${box.width}` }),
    svg("path", { class: "cursor", d: `M${x(shown)} 0V${box.height}` }),
    ...moves.filter(worstMark).map(move =>
      svg("circle", { class: worstMark(move), cx: x(move.number), cy: y(move.number), r: 5 })));
  const { rate, isForced } = scores[shown];
  byId("rate").textContent = isForced ? `${rate * 100}%` : percent(rate);
}

function listMoves() {
  byId("moves").append(...moves.map(move => {
    const button = html("button", { class: worstMark(move) }, html("small", {}, move.number), html("b", {}, move.move),
      html("span", {}, words(worstMark(move)) || prospect(move.played)));
    button.onclick = () => show(move.number);
    return html("li", { class: move.to_move }, button);
  }));
}

function markListedMove() {
  const list = byId("moves"), buttons = list.querySelectorAll("button");
  buttons.forEach((button, index) => button.setAttribute("aria-current", index + 1 === shown));
  // Only the list scrolls: on a phone the board must stay in view.
  const { offsetTop, offsetHeight } = buttons[Math.max(shown - 1, 0)];
  const lowest = offsetTop + 2 * offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), offsetTop - offsetHeight);
}

const nextMarked = () => moves.find(move => move.number > shown && worstMark(move))?.number;
const previousMarked = () => moves.findLast(move => move.number < shown && worstMark(move))?.number;

function show(count = shown) {
  shown = Math.min(Math.max(count, 0), moves.length);
  const move = moves[shown - 1];
  drawStones(move);
  drawVerdict(move);
  drawGraph();
  markListedMove();
  byId("first").disabled = byId("back").disabled = shown === 0;
  byId("last").disabled = byId("next").disabled = shown === moves.length;
  byId("marked").disabled = !moves.some(worstMark);
  byId("line").disabled = !hasBetter(move);
  byId("line").setAttribute("aria-pressed", wantsLine);
}

const actions = {
  first: () => show(0),
  back: () => show(shown - 1),
  next: () => show(shown + 1),
  last: () => show(moves.length),
  marked: () => show(nextMarked() ?? moves.find(worstMark)?.number),
  line: () => { wantsLine = !wantsLine; show(); },
};
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.next, End: actions.last,
  ArrowUp: () => show(previousMarked()), ArrowDown: () => show(nextMarked()), b: actions.line, B: actions.line,
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
onkeydown = event => {
  if (event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
};
byId("graph").onpointerdown = byId("graph").onpointermove = event => {
  const box = byId("graph").getBoundingClientRect();
  const share = (event.clientX - box.left - GRAPH_MARGIN) / (box.width - 2 * GRAPH_MARGIN);
  if (event.buttons === 1) show(Math.round(share * moves.length));
};
onresize = drawGraph;

// The page opens at the move that its address names, as in game.html#12, or else where the game was lost.
function showAddressed() {
  const losing = moves.find(move => allMarks(move).includes("losing-move"));
  show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : losing?.number ?? moves.length);
}
onhashchange = showAddressed;

COLORS.forEach((color, side) => { byId(color).textContent = players[side] ?? capital(color); });
document.title = `${byId("black").textContent} vs ${byId("white").textContent}: game review`;
byId("facts").textContent = facts.map(capital).join(" · ");
drawGrid();
listMoves();
showAddressed();
