// Draws the table and the rack. The server's `Board` decides where each piece is.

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
  open: false, // whether it is the player's turn to change the table
  step: null, // the step that a hint proposes
  lifted: null, // the id of the piece that is being dragged, or waits for its place
  places: [], // each [row, index] where that piece fits
  held: false, // whether a piece is under a finger, where drawing it anew would end the drag
};

// The library writes jokers as j, jd, jc and jm, which no tile shows.
export const withJokersNamed = (text) =>
  text.replace(/\b(j[dcm]?)\b(?:=(\d+))?/g, (_, joker, pin) => JOKERS[joker].name + (pin ? ` as ${pin}` : ""));

export function aboutLifted() {
  const joker = JOKERS[$(`piece-${board.lifted}`)?.dataset.text.split("=")[0]];
  const sets = [...new Set(board.places.map(([row]) => row + 1))];
  return [joker && `A ${joker.name} ${joker.does}.`, sets.length && `It fits set ${sets.join(" or ")}.`];
}

export function tileFace(tag, text) {
  const [tile, pin] = text.split("=");
  const joker = JOKERS[tile];
  const color = joker ? "joker" : COLORS[tile[0]];
  const [big, small] = joker ? [joker.sign, pin ? `= ${pin}` : joker.word] : [tile.slice(1), tile[0]];
  const name = joker ? withJokersNamed(text) : `${color} ${big}`;
  const attributes = { class: `tile ${color}`, "data-text": text, "aria-label": name, title: name };
  return element(tag, attributes, big, element("small", {}, small));
}

function tile({ id, text }, enabled) {
  const { view, step } = board;
  const made = tileFace("button", text);
  made.classList.toggle("mine", view.rack.some((piece) => piece.id === id));
  made.classList.toggle("hinted", !!step?.pieces.includes(id));
  made.classList.toggle("offending", !!view.feedback?.violations.some((each) => each.pieces.includes(id)));
  for (const mark of ["drawn", "laid", "moved"].filter((each) => view[each].includes(id))) {
    made.dataset.mark = mark;
    made.ariaLabel += `, just ${mark}`;
  }
  made.dataset.piece = id;
  return Object.assign(made, { id: `piece-${id}`, ariaDisabled: !enabled });
}

const slot = (place, label, text) =>
  element("button", { id: `slot-${place}`, class: "slot", "aria-label": label, "aria-disabled": !board.open }, text);

function verdictOn(index) {
  if (!board.view.feedback) return ["", ""];
  const set = board.view.feedback.sets[index];
  if (!set) return ["invalid", "✗ not a set"];
  return ["valid", `✓ ${set.kind}${set.jokers.length ? `, joker ${set.jokers.join(", ")}` : ""}`];
}

// A row that has been emptied keeps its number, and is shown only if a hint fills it.
function row(pieces, index) {
  const isTarget = board.step?.target === index;
  if (!pieces.length && !isTarget) return "";
  const [state, note] = verdictOn(index);
  const tiles = pieces.map((piece) => tile(piece, board.open));
  return element(
    "div",
    { class: `row ${state} ${isTarget ? "hinted" : ""}`, "data-row": index },
    element("div", { class: "tiles" }, ...tiles, slot(index, `End of set ${index + 1}`, "+")),
    element("span", {}, `${index + 1} ${note}`),
  );
}

// A place's index counts the tiles of its row without the lifted one.
export const stopsOf = (group, id) => [...group.querySelectorAll(`button:not([data-piece="${id}"])`)];

export function showLifted() {
  for (const each of document.querySelectorAll("[data-piece]")) each.ariaPressed = +each.dataset.piece === board.lifted;
  for (const each of document.querySelectorAll(".fits")) each.classList.remove("fits");
  for (const [row, index] of board.places) {
    const group = document.querySelector(`[data-row="${row}"]`);
    if (group) stopsOf(group, board.lifted)[index]?.classList.add("fits");
  }
}

// Of all the buttons in a group, Tab stops at one: the last that had the focus. The arrow keys reach the rest.
export function setTabStop(group, id = group.dataset.stop) {
  const buttons = [...group.querySelectorAll("button")];
  const stop = buttons.find((button) => button.id === id) ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  group.dataset.stop = stop?.id;
}

export function draw() {
  const { view, step } = board;
  $("rows").replaceChildren(...view.rows.map(row));
  $("rack").replaceChildren(...view.on_rack.map((piece) => tile(piece, true)), slot("rack", "Back to the rack", "↩"));
  $("slot-new").classList.toggle("hinted", step?.target === view.rows.length);
  for (const group of [$("rows"), $("rack")]) setTabStop(group);
  showLifted();
  showScrolling();
}

export const reveal = (id) => $(`piece-${id}`)?.closest(".row")?.scrollIntoView({ block: "nearest" });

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
