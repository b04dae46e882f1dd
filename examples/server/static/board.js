// The table and the rack: where each piece is, and how it looks. It knows no rules.

import { $, counted, element } from "./common.js";

const COLORS = { r: "red", b: "blue", o: "orange", k: "black" };
const JOKERS = {
  j: { sign: "J", word: "joker", name: "joker", does: "stands for any tile" },
  jd: { sign: "JJ", word: "double", name: "double joker", does: "stands for two tiles side by side" },
  jc: { sign: "◐", word: "colour", name: "colour-change joker", does: "fills a number and changes a run's colour" },
  jm: { sign: "⇆", word: "mirror", name: "mirror joker", does: "lies between two halves that mirror each other" },
};

export const board = {
  view: null, // what the server last said
  rows: [], // the table as the player has laid it out
  feedback: null, // the server's opinion of those rows, once it has come
  step: null, // a hint's step, which is shown in place of the rows and changes nothing
  open: false, // whether it is the player's turn to change the table
  chosen: null, // the id of the piece that waits for its place
  held: false, // whether a piece is under a finger, where drawing it anew would end the drag
  onchange() {},
};

let order = []; // every piece, in the order that it would have on the rack
let orderKey; // where the browser keeps the player's own order
let byNumber = false;

export const tableIsOpen = () => board.open && !board.step;

const tileOf = (piece) => piece.text.split("=")[0];
const unpinned = (piece) => ({ id: piece.id, text: tileOf(piece) });
const has = (pieces, id) => pieces.some((piece) => piece.id === id);
const notIn = (rows) => order.filter((piece) => !has(rows.flat(), piece.id));

// Ids last for one turn, so the order is kept as tiles. A new tile goes to the end.
export function setView(view, token) {
  orderKey = `rack ${token}`;
  const hasPlayed = view.rack.length < board.view?.rack.length;
  if (hasPlayed && localStorage.getItem(orderKey)) keepOrder(notIn(board.rows)); // the right one of two twins is gone
  const rest = [...view.rack];
  const kept = JSON.parse(localStorage.getItem(orderKey) ?? "[]").flatMap((text) => {
    const at = rest.findIndex((piece) => piece.text === text);
    return at < 0 ? [] : rest.splice(at, 1);
  });
  order = [...kept, ...rest, ...view.table.flat().map(unpinned)];
  board.view = view;
  setRows(view.rows);
  board.feedback = view.feedback;
}

function keepOrder(pieces) {
  localStorage.setItem(orderKey, JSON.stringify(pieces.filter((piece) => has(board.view.rack, piece.id)).map(tileOf)));
}

export function setRows(rows) {
  Object.assign(board, { rows: rows.filter((row) => row.length), feedback: null, step: null, chosen: null });
}

function aboutChosenJoker() {
  const joker = JOKERS[order.find((piece) => piece.id === board.chosen)?.text];
  return joker ? `A ${joker.name} ${joker.does}.` : "";
}

export function sortRack() {
  byNumber = !byNumber;
  const number = (piece) => +piece.text.slice(1) || Infinity;
  order.sort((a, b) => (byNumber && number(a) - number(b)) || a.id - b.id); // ids follow the colours
  keepOrder(order);
  draw();
}

// Move a piece to "rack", to "new" or to a row's index: beside the piece `neighbour`, or else to the end.
export function move(id, place, neighbour, after = false) {
  board.chosen = null;
  const piece = order.find((each) => each.id === id);
  const without = (pieces) => pieces.filter((each) => each.id !== id);
  const inserted = (pieces) => {
    const at = pieces.findIndex((each) => each.id === neighbour);
    return pieces.toSpliced(at < 0 ? pieces.length : at + after, 0, piece);
  };
  const changesTable = place !== "rack" || has(board.rows.flat(), id);
  if (place === undefined || neighbour === id || (changesTable && !tableIsOpen())) return draw();

  if (place === "rack" && (neighbour !== undefined || !changesTable)) {
    order = inserted(without(order));
    keepOrder(order);
  }
  if (!changesTable) return draw();
  // A pin describes the row that it came in, so it lasts until that row is changed.
  const rows = board.rows.map((row, index) => {
    if (index === +place) return inserted(without(row)).map(unpinned);
    return has(row, id) ? without(row).map(unpinned) : row;
  });
  setRows(place === "new" ? [...rows, [piece]] : rows);
  board.onchange();
  reveal(id);
}

export function reveal(id) {
  $(`piece-${id}`).closest(".row")?.scrollIntoView({ block: "nearest" });
}

// Drawing

export function tileFace(tag, text) {
  const [tile, pin] = text.split("=");
  const joker = JOKERS[tile];
  const color = joker ? "joker" : COLORS[tile[0]];
  const [big, small] = joker ? [joker.sign, pin ? `= ${pin}` : joker.word] : [tile.slice(1), tile[0]];
  const name = joker ? `${joker.name}${pin ? ` as ${pin}` : ""}` : `${color} ${big}`;
  const attributes = { class: `tile ${color}`, "data-text": text, "aria-label": name, title: name };
  return element(tag, attributes, big, element("small", {}, small));
}

function tile({ id, text }, enabled) {
  const made = tileFace("button", text);
  const marks = {
    mine: has(board.view.rack, id),
    drawn: board.view.drawn.includes(id),
    hinted: board.step?.pieces.includes(id),
    offending: tableIsOpen() && board.feedback?.violations.some((each) => each.pieces.includes(id)),
  };
  made.classList.add(...Object.keys(marks).filter((mark) => marks[mark]));
  if (marks.drawn) made.ariaLabel += ", just drawn";
  made.dataset.piece = id;
  return Object.assign(made, { id: `piece-${id}`, disabled: !enabled, ariaPressed: id === board.chosen });
}

function slot(place, label, text) {
  return tableIsOpen() ? element("button", { id: `slot-${place}`, class: "slot", "aria-label": label }, text) : "";
}

function verdictOn(index) {
  if (board.step || !board.feedback) return ["", ""];
  const set = board.feedback.sets[index];
  if (!set) return ["invalid", "✗ not a set"];
  return ["valid", `✓ ${set.kind}${set.jokers.length ? `, J = ${set.jokers.join(", ")}` : ""}`];
}

function row(pieces, index) {
  const [state, note] = verdictOn(index);
  const tiles = pieces.map((piece) => tile(piece, tableIsOpen()));
  return element(
    "div",
    { class: `row ${state}`, "data-drop": index },
    element("div", { class: "tiles" }, ...tiles, slot(index, `End of set ${index + 1}`, "+")),
    element("span", {}, `${index + 1} ${note}`),
  );
}

// Of all the buttons in a group, Tab stops at one: the last that had the focus. The arrow keys reach the rest.
export function setTabStop(group, id = group.dataset.stop) {
  const buttons = [...group.querySelectorAll("button")];
  const stop = buttons.find((button) => button.id === id) ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  group.dataset.stop = stop?.id;
}

export function draw() {
  if (board.held) return;
  const focused = document.activeElement.id;
  const rows = board.step?.rows ?? board.rows;
  const rack = notIn(rows).map((piece) => tile(piece, !board.view.result));
  $("rows").replaceChildren(...rows.map(row));
  $("rack").replaceChildren(...rack, slot("rack", "Back to the rack", "↩"));
  $("joker").textContent = aboutChosenJoker();
  $("slot-new").disabled = !tableIsOpen();
  for (const group of [$("rows"), $("rack")]) setTabStop(group);
  if (focused) $(focused)?.focus({ preventScroll: true });
  showScrolling();
}

// A phone hides its scroll bars, so say how many sets are out of sight.
function showScrolling() {
  for (const box of [$("felt"), $("rack")]) box.classList.toggle("scrolls", box.scrollHeight > box.clientHeight);
  const felt = $("felt").getBoundingClientRect();
  const rows = [...$("rows").children].map((each) => each.getBoundingClientRect());
  const below = rows.filter((each) => each.bottom > felt.bottom + 1).length;
  const above = rows.filter((each) => each.top < felt.top - 1).length;
  $("more").hidden = !below && !above;
  $("more").textContent = below ? `↓ ${counted(below, "more set")}` : `↑ ${counted(above, "more set")}`;
  $("more").onclick = () => ($("felt").scrollTop = below ? $("felt").scrollTop + 0.8 * felt.height : 0);
}

$("felt").addEventListener("scroll", showScrolling);
new ResizeObserver(showScrolling).observe($("felt"));
