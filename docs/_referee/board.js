// The tiles that a visitor taps. It moves their texts between lists, and knows no rules.

import { $, element, image } from "./dom.js";

const RACK = "rack"; // a place is this, or the index of a row

export const board = {
  tiles: {}, // the name and the picture of each tile, by its text
  layout: null, // the rows `before` and `after`, the `rack`, and the lines of the `box`
  settingUp: true,
  onchange(fields) {},
  onchoose(tile) {},
};

let target = Infinity; // while setting up, the place that tiles go to: at first, a new set
let chosen = null; // during the turn, the place and the index of the tile that waits to be moved
let drawn = {};

const unpinned = (text) => text.split("=")[0];
const rowsText = (rows) => rows.filter((row) => row.length).map((row) => row.join(" ")).join(" | ");
const shownRows = () => (board.settingUp ? board.layout.before : board.layout.after);

// During the turn, the rack holds whatever is not on the table.
function shownRack() {
  const { before, rack, after } = board.layout;
  if (board.settingUp) return rack;
  const left = [...before.flat().map(unpinned), ...rack];
  for (const tile of after.flat().map(unpinned)) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}

export function dropChoice() {
  chosen = null;
  draw();
}

// Give the rows with one of them changed. A pin describes the row that it came in, so that row loses its pins.
function spliced(rows, place, ...change) {
  const changed = [...rows];
  changed[place] = (rows[place] ?? []).map(unpinned);
  changed[place].splice(...change);
  return changed;
}

// Setting up

function setUp(place, ...change) {
  const { layout } = board;
  if (place === RACK) {
    layout.rack.splice(...change);
    board.onchange({ rack: layout.rack.join(" ") });
  } else {
    layout.before = layout.after = spliced(layout.before, place, ...change).filter((row) => row.length);
    board.onchange({ before: rowsText(layout.before), after: "" });
  }
}

function add(tile) {
  setUp(target, Infinity, 0, tile);
  draw();
}

function remove(place, index) {
  target = place;
  setUp(place, index, 1);
  draw();
  $(`end-${target}`).focus();
}

// Making the turn

function move(place, index) {
  const from = chosen;
  chosen = null;
  let rows = board.layout.after;
  const tile = unpinned((from.place === RACK ? shownRack() : rows[from.place])[from.index]);
  const staysPut = from.place === place && (place === RACK || from.index === index);
  if (staysPut) return draw();

  if (from.place === place && from.index < index) index -= 1;
  if (from.place !== RACK) rows = spliced(rows, from.place, from.index, 1);
  if (place !== RACK) rows = spliced(rows, place, index, 0, tile);
  board.layout.after = rows.filter((row) => row.length);
  board.onchange({ after: rowsText(rows) || "|" }); // no text at all would mean that the turn has not begun
  draw();
  $(place === RACK ? "end-rack" : `tile-${board.layout.after.indexOf(rows[place])}-${index}`).focus();
}

function tapTile(place, index, tile) {
  if (board.settingUp) return remove(place, index);
  if (chosen && !(chosen.place === RACK && place === RACK && chosen.index !== index)) return move(place, index);
  chosen = { place, index };
  if (place === RACK) board.onchoose(tile);
  draw();
}

function tapEnd(place, length) {
  if (chosen) return move(place, length);
  if (board.settingUp) target = place;
  draw();
}

// Drawing

function tileButton(text, properties) {
  const [tile, pin] = text.split("=");
  const { name, picture } = board.tiles[tile];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 44" font-family="Helvetica, Arial, sans-serif">`;
  const face = image(`${svg}${picture}</svg>`, pin ? `${name} as ${pin}` : name);
  return element("button", { type: "button", className: "tile", ...properties }, face);
}

function row(texts, place, name) {
  const tiles = texts.map((text, index) =>
    tileButton(text, {
      id: `referee-tile-${place}-${index}`,
      title: board.settingUp ? "Remove" : "",
      ariaPressed: board.settingUp ? null : String(chosen?.place === place && chosen.index === index),
      onclick: () => tapTile(place, index, text),
    }),
  );
  const isNew = place !== RACK && !texts.length;
  const end = element("button", {
    id: `referee-end-${place}`,
    type: "button",
    className: "end",
    textContent: isNew ? name : "+",
    ariaLabel: isNew ? name : `Add to ${name.toLowerCase()}`,
    ariaPressed: board.settingUp ? String(target === place) : null,
    onclick: () => tapEnd(place, texts.length),
  });
  const label = isNew ? "" : element("span", { ariaHidden: "true" }, place === RACK ? "Rack" : String(place + 1));
  return element("div", { className: "row", role: "group", ariaLabel: name }, label, ...tiles, end);
}

// Replacing a button between a press and its release would lose the tap, so only what has changed is drawn again.
function redraw(part, facts, children) {
  if (drawn[part] === JSON.stringify(facts)) return;
  drawn[part] = JSON.stringify(facts);
  const focused = document.activeElement.id;
  $(part).replaceChildren(...children());
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function draw() {
  if (!board.layout) return;
  const [rows, rack, { box }] = [shownRows(), shownRack(), board.layout];
  if (target !== RACK) target = Math.min(target, rows.length);
  const marks = [board.settingUp, target, chosen];
  redraw("box", box, () =>
    box.map((line, down) => {
      const button = (tile, across) => tileButton(tile, { tabIndex: down || across ? -1 : 0, onclick: () => add(tile) });
      return element("div", {}, ...line.map(button));
    }),
  );
  redraw("rows", [rows, marks], () => [
    ...rows.map((texts, index) => row(texts, index, `Set ${index + 1}`)),
    row([], rows.length, "New set"),
  ]);
  redraw("held", [rack, marks], () => [row(rack, RACK, "Rack")]);
}

export function markInvalid(indexes) {
  for (const [index, each] of [...$("rows").children].entries()) {
    each.classList.toggle("invalid", !board.settingUp && indexes.includes(index));
  }
}

// The keyboard. Tab reaches every button but those of the box, where it stops once. The arrows reach them all.

function nextLine(from, buttons, way) {
  const here = from.getBoundingClientRect();
  const [nearest] = buttons
    .map((button) => ({ button, at: button.getBoundingClientRect() }))
    .map(({ button, at }) => ({ button, lines: Math.round(((at.y - here.y) * way) / 30), across: at.x - here.x }))
    .filter(({ lines }) => lines > 0)
    .sort((a, b) => a.lines - b.lines || Math.abs(a.across) - Math.abs(b.across));
  return nearest?.button;
}

$("board").addEventListener("keydown", (event) => {
  if (event.key === "Escape") return dropChoice();
  const buttons = [...$("board").querySelectorAll("button")].filter((button) => button.offsetParent);
  const find = {
    ArrowLeft: () => buttons[buttons.indexOf(event.target) - 1],
    ArrowRight: () => buttons[buttons.indexOf(event.target) + 1],
    ArrowUp: () => nextLine(event.target, buttons, -1),
    ArrowDown: () => nextLine(event.target, buttons, 1),
  }[event.key];
  if (!find || event.altKey || event.metaKey) return;
  event.preventDefault();
  find()?.focus();
});

$("box").addEventListener("focusin", (event) => {
  for (const button of $("box").querySelectorAll("button")) button.tabIndex = button === event.target ? 0 : -1;
});
