// The table and the rack: draws pieces, and moves them by drag, click or keyboard. It knows no rules.

const COLORS = { r: "red", b: "blue", o: "orange", k: "black" };
export const $ = (id) => document.getElementById(id);

// Strings become text nodes, so nothing from the server is ever read as HTML.
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const board = { view: null, rows: [], feedback: null, changed: [], open: false, byNumber: false, onchange() {} };
let chosen = null; // the id of the piece that waits for its place
let drag = null;

export function setRows(rows, changed = []) {
  Object.assign(board, { rows: structuredClone(rows), changed, feedback: null });
  chosen = null;
  endDrag();
}

const allPieces = () => [...board.view.table.flat(), ...board.view.rack];
const unpinned = (piece) => ({ id: piece.id, text: piece.text.split("=")[0] });

function tile(piece) {
  const joker = piece.text.startsWith("j");
  const [color, number] = joker ? ["joker", "J"] : [COLORS[piece.text[0]], piece.text.slice(1)];
  const small = joker ? piece.text.slice(1) || "\u2605" : piece.text[0];
  const made = element("button", { id: `piece-${piece.id}`, class: `tile ${color}` }, number, element("small", {}, small));
  Object.assign(made.dataset, { piece: piece.id, text: piece.text });
  made.ariaLabel = joker ? `joker${piece.text.slice(1)}` : `${color} ${number}`;
  made.ariaPressed = piece.id === chosen;
  made.disabled = !board.open;
  made.classList.toggle("mine", board.view.rack.some((own) => own.id === piece.id));
  made.classList.toggle("offending", !!board.feedback?.violations.some((each) => each.pieces.includes(piece.id)));
  return made;
}

const slot = (drop, label, text) =>
  board.open ? element("button", { id: `slot-${drop}`, class: "slot", "data-drop": drop, "aria-label": label }, text) : "";

function row(pieces, index) {
  const set = board.feedback?.sets[index];
  const jokers = set?.jokers.length ? `, J = ${set.jokers.join(", ")}` : "";
  const [state, note] = set ? ["valid", `\u2713 ${set.kind}${jokers}`] : board.feedback ? ["invalid", "\u2717 not a set"] : ["", ""];
  return element(
    "div",
    { class: `row ${state} ${board.changed.includes(index) ? "changed" : ""}`, "data-drop": index },
    element("div", { class: "tiles" }, ...pieces.map(tile), slot(index, `End of set ${index + 1}`, "+")),
    element("span", {}, `${index + 1} ${note}`),
  );
}

export function draw() {
  if (drag) return; // replacing a tile under a finger would end its drag
  const focused = document.activeElement.id;
  const laid = new Set(board.rows.flat().map((piece) => piece.id));
  const rack = allPieces().filter((piece) => !laid.has(piece.id)).map(unpinned);
  if (board.byNumber) rack.sort((a, b) => (+a.text.slice(1) || 99) - (+b.text.slice(1) || 99));
  $("rows").replaceChildren(...board.rows.map(row), slot("new", "New set", "+ New set"));
  $("rack").replaceChildren(...rack.map(tile), slot("rack", "Back to the rack", "\u21a9"));
  if (focused) $(focused)?.focus({ preventScroll: true });
}

// Move a piece to a row, "new" or "rack": next to the tile `target` if it is one, and otherwise to the end.
function move(id, target, after = false) {
  const drop = target?.closest("[data-drop]")?.dataset.drop;
  const neighbour = Number(target?.closest(".tile")?.dataset.piece);
  chosen = null;
  if (drop === undefined || neighbour === id) return draw();
  const rows = drop === "new" ? [...board.rows, []] : board.rows;
  const [from, to] = [rows.find((each) => each.some((piece) => piece.id === id)), drop === "new" ? rows.at(-1) : rows[drop]];
  from?.splice(from.findIndex((piece) => piece.id === id), 1);
  const at = to?.findIndex((piece) => piece.id === neighbour);
  to?.splice(at < 0 ? to.length : at + after, 0, allPieces().find((piece) => piece.id === id));
  // A pin describes the row that it came in, so it lasts until that row is changed.
  setRows(rows.map((each) => (each === from || each === to ? each.map(unpinned) : each)).filter((each) => each.length));
  board.onchange();
}

function endDrag() {
  drag?.ghost?.remove();
  drag?.tile.classList.remove("lifted");
  drag = null;
}

function choose(target) {
  const id = target.closest(".tile")?.dataset.piece;
  const onRack = (each) => $("rack").contains(each);
  if (id && (chosen === null || (onRack(target) && onRack($(`piece-${chosen}`)) && chosen !== +id))) {
    chosen = +id;
    draw();
  } else if (chosen !== null) {
    const moved = chosen;
    move(moved, target);
    $(`piece-${moved}`).focus();
  }
}

// A press on a tile ends as a drag or as a choice in `pointerup`. Keys and presses elsewhere arrive as clicks.
let pressedTile = false;
addEventListener("click", (event) => {
  if (board.open && (event.detail === 0 || !pressedTile) && event.target.closest("[data-drop]")) choose(event.target);
});

addEventListener("pointerdown", (event) => {
  if (drag) return;
  const pressed = event.target.closest(".tile");
  pressedTile = !!pressed;
  if (pressed && board.open && event.button === 0) drag = { tile: pressed, start: event };
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.start.pointerId) return;
  if (!drag.ghost && Math.hypot(event.x - drag.start.x, event.y - drag.start.y) < 6) return;
  if (!drag.ghost) {
    drag.ghost = element("div", { class: `${drag.tile.className} ghost` }, ...drag.tile.cloneNode(true).childNodes);
    document.body.append(drag.ghost);
    drag.tile.classList.add("lifted");
  }
  Object.assign(drag.ghost.style, { left: `${event.x}px`, top: `${event.y}px` });
});

addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.start.pointerId) return;
  const { tile: held, ghost } = drag;
  endDrag();
  if (!ghost) return choose(held);
  const target = document.elementFromPoint(event.x, event.y);
  const box = target?.closest(".tile")?.getBoundingClientRect();
  move(+held.dataset.piece, target, !!box && event.x > box.x + box.width / 2);
});

function cancel() {
  chosen = null;
  endDrag();
  if (board.view) draw();
}
addEventListener("pointercancel", cancel);
addEventListener("keydown", (event) => event.key === "Escape" && cancel());
