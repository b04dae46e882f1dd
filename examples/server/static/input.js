// Three ways to move a piece: drag it, choose it and then its place, or do that with the keyboard.

import { board, draw, move, setTabStop, tableIsOpen } from "./board.js";
import { $, element } from "./common.js";

const HOLD_MS = 250; // a finger that rests this long lifts the tile, and no longer scrolls
const SLOP = 6; // pixels that a press may wander and still be a click
const EDGE = 30; // a tile held this near the table's top or bottom scrolls it

const placeAt = (target) => target?.closest("[data-drop]")?.dataset.drop;

function pieceAt(target) {
  const tile = target?.closest("[data-piece]");
  return tile ? +tile.dataset.piece : undefined;
}

// Choosing

function choose(target) {
  const [id, chosen] = [pieceAt(target), board.chosen];
  if (chosen !== null) {
    move(chosen, placeAt(target), id);
    $(`piece-${chosen}`).focus({ preventScroll: true });
  } else if (id !== undefined) {
    board.chosen = id;
    draw();
  }
}

// Dragging

let press = null; // { tile, start, last, moved, timer, ghost }: the ghost follows the pointer once the tile is lifted
let pressedTile = false;

function lift() {
  press.ghost = element("div", { class: `${press.tile.className} ghost` }, ...press.tile.cloneNode(true).childNodes);
  document.body.append(press.ghost);
  press.tile.classList.add("lifted");
  follow(press.ghost);
}

function follow(ghost) {
  if (ghost !== press?.ghost) return;
  const { x, y } = press.last;
  Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
  const { top, bottom } = $("felt").getBoundingClientRect();
  if (press.moved && y < bottom) $("felt").scrollTop += y < top + EDGE ? -5 : y > bottom - EDGE ? 5 : 0;
  requestAnimationFrame(() => follow(ghost));
}

function release() {
  clearTimeout(press?.timer);
  press?.ghost?.remove();
  press = null;
  board.held = false;
}

function cancel() {
  release();
  board.chosen = null;
  draw();
}

function onPointerDown(event) {
  if (press) return;
  const tile = event.target.closest("button.tile:enabled");
  pressedTile = !!tile;
  if (!tile || event.button !== 0) return;
  press = { tile, start: event, last: event, moved: false };
  board.held = true;
  if (event.pointerType !== "mouse") press.timer = setTimeout(() => press.ghost || lift(), HOLD_MS);
}

function onPointerMove(event) {
  if (event.pointerId !== press?.start.pointerId) return;
  const [across, down] = [Math.abs(event.x - press.start.x), Math.abs(event.y - press.start.y)];
  press.last = event;
  press.moved ||= Math.hypot(across, down) > SLOP;
  if (press.ghost || !press.moved) return;
  const isSwipe = event.pointerType !== "mouse" && down > across && press.tile.closest(".scrolls");
  if (isSwipe) clearTimeout(press.timer); // the browser takes it from here, and cancels the press
  else lift();
}

function onPointerUp(event) {
  if (event.pointerId !== press?.start.pointerId) return;
  const { tile, ghost, moved } = press;
  release();
  if (!ghost || !moved) return choose(tile);
  const target = document.elementFromPoint(event.x, event.y);
  const box = target?.closest(".tile")?.getBoundingClientRect();
  move(pieceAt(tile), placeAt(target), pieceAt(target), !!box && event.x > box.x + box.width / 2);
}

function onPointerCancel(event) {
  if (event.pointerId !== press?.start.pointerId) return;
  release();
  draw();
}

// A press on a tile has been dealt with in `pointerup`. Keys, and presses elsewhere, arrive as clicks.
function onClick(event) {
  if ((event.detail === 0 || !pressedTile) && placeAt(event.target)) choose(event.target);
}

// The keyboard

const stopsIn = (group) => [...group.querySelectorAll("button:enabled")];

// The nearest button in the next line up (-1) or down (1). Past the last line is the next group.
function nextLine(from, group, way) {
  const here = from.getBoundingClientRect();
  const ahead = stopsIn(group)
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => (box.y - here.y) * way > here.height / 2);
  const lines = ({ box }) => Math.round(Math.abs(box.y - here.y) / here.height);
  const across = ({ box }) => Math.abs(box.x - here.x);
  if (ahead.length) return ahead.sort((a, b) => lines(a) - lines(b) || across(a) - across(b))[0].button;
  const other = way < 0 ? $("rows") : $("rack");
  return stopsIn(other).find((button) => button.tabIndex === 0);
}

function onArrow(event) {
  const [from, group] = [event.target, event.currentTarget];
  const stops = stopsIn(group);
  const find = {
    ArrowLeft: () => stops.at(stops.indexOf(from) - 1),
    ArrowRight: () => stops[(stops.indexOf(from) + 1) % stops.length],
    ArrowUp: () => nextLine(from, group, -1),
    ArrowDown: () => nextLine(from, group, 1),
    Home: () => stops[0],
    End: () => stops.at(-1),
  }[event.key];
  if (!find || event.altKey) return;
  event.preventDefault();
  find()?.focus();
}

function onKey(event) {
  if (event.key === "Escape") return cancel();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^\w$/.test(event.key)) return;
  const key = event.key.toUpperCase();
  if (key === "N" && tableIsOpen()) board.chosen ??= pieceAt(event.target) ?? null;
  document.querySelector(`[aria-keyshortcuts="${key}"]:not([hidden])`)?.click();
}

export function listen() {
  addEventListener("pointerdown", onPointerDown);
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", onPointerCancel);
  addEventListener("touchmove", (event) => press?.ghost && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => press && event.preventDefault());
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  for (const group of [$("rows"), $("rack")]) {
    group.addEventListener("keydown", onArrow);
    group.addEventListener("focusin", (event) => setTabStop(group, event.target.id));
  }
}
