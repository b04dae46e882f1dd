// Three ways to move a piece: drag it, choose it and then its place, or do that with the keyboard.

import { board, setTabStop, stopsOf } from "./board.js";
import { $, element } from "./common.js";

const HOLD_MS = 250; // a finger that rests this long lifts the tile, and no longer scrolls
const SLOP = 6; // pixels that a press may wander and still be a click
const EDGE = 30; // a tile held this near the table's top or bottom scrolls it
const REACH = 16; // a tile dropped this near a set goes into it
const MOVABLE = '[data-piece][aria-disabled="false"]';

let actions; // lift(id), drop(place) and redraw(). A place is { row, index }, and the rack's row is null.

// Finding the place

function gaps(target, { x, y }) {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return [Math.max(top - y, 0, y - bottom), Math.max(left - x, 0, x - right)];
}

// Of the targets in the line that is nearest to a point, the nearest.
function nearest(targets, point) {
  const measured = [...targets].map((target) => [target, ...gaps(target, point)]);
  return measured.sort(([, down1, across1], [, down2, across2]) => down1 - down2 || across1 - across2)[0]?.[0];
}

// The place before a tile or a slot, or after it. Anywhere else on the table starts a new set.
function placeAt(target, after = false) {
  const group = target?.closest(".row, #rack");
  if (!group) return target?.closest("#felt, #slot-new") && { row: board.view.rows.length, index: 0 };
  const index = stopsOf(group, board.lifted).indexOf(target);
  return index < 0 ? null : { row: group.id === "rack" ? null : +group.dataset.row, index: index + after };
}

function placeUnder(point) {
  const target = document.elementFromPoint(point.x, point.y);
  const rows = [...$("rows").children].filter((row) => Math.max(...gaps(row, point)) <= REACH);
  const group = target?.closest("#felt") ? nearest(rows, point) : target?.closest("#rack");
  if (!group) return placeAt(target);
  const stop = nearest(group.querySelectorAll("button"), point);
  const box = stop.getBoundingClientRect();
  return placeAt(stop, stop.matches(".tile") && point.x > box.x + box.width / 2);
}

// Choosing

function choose(target, point) {
  const id = board.lifted;
  if (id === null) return target.matches(MOVABLE) && actions.lift(+target.dataset.piece);
  actions.drop(target.matches("button") ? placeAt(target) : placeUnder(point));
  $(`piece-${id}`)?.focus({ preventScroll: true });
}

// Dragging

let press = null; // { tile, start, last, moved, timer, ghost }: the ghost follows the pointer once the tile is lifted
let pressedTile = false;

function lift() {
  press.ghost = element("div", { class: `${press.tile.className} ghost` }, ...press.tile.cloneNode(true).childNodes);
  document.body.append(press.ghost);
  press.tile.classList.add("lifted");
  actions.lift(+press.tile.dataset.piece);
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

function onPointerDown(event) {
  if (press) return;
  const tile = event.target.closest(MOVABLE);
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
  if (ghost && moved) actions.drop(placeUnder(event));
  else if (ghost) actions.redraw(); // it stays lifted, and waits for its place
  else choose(tile);
}

function cancel() {
  release();
  actions.drop(null);
}

// A press on a tile has been dealt with in `pointerup`. Keys, and presses elsewhere, arrive as clicks.
function onClick(event) {
  const isPlace = event.target.closest("#felt, #rack, #slot-new");
  if (isPlace && (event.detail === 0 || !pressedTile)) choose(event.target.closest("button") ?? event.target, event);
}

// The keyboard

const stopsIn = (group) => [...group.querySelectorAll('button[aria-disabled="false"]')];

// The nearest button in the next line up (-1) or down (1). Past the last line is the next group.
function nextLine(from, group, way) {
  const { x, y, width, height } = from.getBoundingClientRect();
  const ahead = stopsIn(group).filter((button) => (button.getBoundingClientRect().y - y) * way > height / 2);
  return nearest(ahead, { x: x + width / 2, y }) ?? $(way < 0 ? "rows" : "rack").querySelector('[tabindex="0"]');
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
  if (event.key === "Escape") return board.lifted === null && !press ? $("hint-close").click() : cancel();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^\w$/.test(event.key)) return;
  const key = event.key.toUpperCase();
  if (key === "N" && board.open && board.lifted === null) choose(event.target);
  if (!event.target.matches("input")) document.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
}

export function listen(handlers) {
  actions = handlers;
  addEventListener("pointerdown", onPointerDown);
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", (event) => event.pointerId === press?.start.pointerId && cancel());
  addEventListener("touchmove", (event) => press?.ghost && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => press && event.preventDefault());
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  for (const group of [$("rows"), $("rack")]) {
    group.addEventListener("keydown", onArrow);
    group.addEventListener("focusin", (event) => setTabStop(group, event.target.id));
  }
}
