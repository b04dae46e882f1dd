// One seat at one round: asks the server how things stand, shows that, and sends what the player does.

import { board, draw, reveal, showLifted, withJokersNamed } from "./board.js";
import { $, enable, onPress, request } from "./common.js";
import { offerHints, showHint, updateHint } from "./hint.js";
import { listen } from "./input.js";
import { offerInvitations, showStart } from "./lobby.js";
import { showMessages } from "./messages.js";

const SORTS = ["numbers", "sets", "colors"];

let token;
let queue = Promise.resolve();
let unanswered = 0; // changes that the server has yet to answer. Until it has, its views are out of date.
let moving = false; // one of them ends the turn
let latest = null; // a view that has yet to be shown

// Showing

const notify = (text) => ($("notice").textContent = withJokersNamed(text));
const isOut = ({ result, resigned, seat }) => !!result || resigned.includes(seat);

function redraw() {
  if (board.held) return;
  const focused = document.activeElement;
  const wasOpen = board.open;
  if (latest && !unanswered) {
    [board.view, latest] = [latest, null];
    updateHint();
  }
  const { view } = board;
  board.open = !view.result && !view.waiting_for.length && view.current === view.seat && !moving;
  if (wasOpen && !board.open) Object.assign(board, { lifted: null, places: [] });
  if (wasOpen !== board.open) notify("");

  $("game").hidden = false;
  $("game").dataset.turn = view.turn;
  for (const id of ["draw", "reset", "hint", "slot-new"]) enable(id, board.open);
  enable("play", board.open && view.feedback?.legal);
  enable("undo", board.open && view.can_undo);
  $("draw").textContent = view.can_draw ? "Draw" : "Pass";
  $("leave").textContent = isOut(view) ? "New game" : "Resign";
  $("redeal").hidden = !view.may_redeal;
  offerInvitations(view, (body) => send("seats", body));
  showMessages(showHint());
  draw();
  if (focused === document.body) return;
  const keeper = [$(focused.id), focused, $("hint"), $("leave")].find((each) => each?.checkVisibility());
  keeper.focus({ preventScroll: true }); // what had the focus may have been drawn anew, or hidden
}

function receive(view) {
  const isTimed = view.seconds_left !== null && (view.seconds_left > 1 || !view.bots.includes(view.current));
  $("clock").textContent = isTimed ? `${Math.ceil(view.seconds_left)} s` : "";
  const timeless = { ...view, seconds_left: null };
  latest = JSON.stringify(timeless) === JSON.stringify(board.view) ? null : timeless;
  if (latest) redraw();
}

// Sending

const call = (path, body) => request(path, body, { token, repeat: body?.action !== "undo" });

// One request at a time, so that the server sees the drags in the order that they were made.
function inOrder(task) {
  queue = queue.then(task).catch(({ status, message }) => (status === 401 ? showStart(message) : notify(message)));
}

async function poll() {
  const view = await call("view");
  receive(view);
  if (!view.result) setTimeout(() => inOrder(poll), 1000 * Math.min(1, (view.seconds_left ?? 1) + 0.02));
}

function send(path, body) {
  unanswered++;
  notify("");
  inOrder(async () => {
    let refusal;
    const answer = await call(path, body).catch((error) => void (refusal = error.message));
    const view = answer?.rows ? answer : await call("view");
    unanswered--;
    if (path === "moves") moving = false;
    receive(view);
    redraw();
    if (!unanswered && !board.held) reveal(body.pieces?.[0]); // a longer message may have pushed it out of sight
    if (refusal && !wasMade(body, view)) notify(`${path === "moves" ? "Your move was not made. " : ""}${refusal}.`);
  });
}

// A request that is sent again is refused if the first one arrived, and only its answer was lost.
function wasMade({ move, turn, seat }, view) {
  if (!move) return view.bots.includes(seat);
  if (move === "redeal") return !view.log.length && view.turn > turn;
  const since = view.turn > turn ? view.log.slice(turn - view.turn) : [];
  return since.some((event) => event.seat === view.seat && event.move.toLowerCase() === move);
}

const change = (action, details) => send("board", { turn: board.view.turn, action, ...details });

function makeMove(move, question) {
  if (moving || (question && !confirm(question))) return;
  moving = true;
  send("moves", { turn: board.view.turn, move, rows: board.view.rows });
  redraw();
}

function lift(id) {
  Object.assign(board, { lifted: id, places: [] });
  showLifted();
  inOrder(async () => {
    if (board.lifted !== id || !board.open) return;
    const { places } = await call(`places?piece=${id}`);
    if (board.lifted === id) board.places = places;
    showLifted();
    redraw();
  });
  redraw();
}

function drop(place) {
  const { view, lifted: id } = board;
  Object.assign(board, { lifted: null, places: [] });
  const isLifted = (piece) => piece.id === id;
  const source = [view.on_rack, ...view.rows].find((pieces) => pieces.some(isLifted));
  if (place?.row === null && view.table.flat().some(isLifted)) notify("That tile has to stay on the table.");
  else if (place && source && (board.open || place.row === null)) {
    change("move", { pieces: [id], ...place });
    // Show the tile where it was dropped until the server's board comes.
    const target = place.row === null ? view.on_rack : (view.rows[place.row] ??= []);
    target.splice(place.index, 0, ...source.splice(source.findIndex(isLifted), 1));
    if (source !== view.on_rack || target !== view.on_rack) Object.assign(view, { feedback: null, touched: true });
  }
  redraw();
  reveal(id);
}

export function takeSeat(seatToken) {
  token = seatToken;
  onPress("play", () => makeMove("play"));
  onPress("draw", () => {
    const move = board.view.can_draw ? "draw" : "pass";
    makeMove(move, board.view.touched && `Take back what you have laid out, and ${move}?`);
  });
  onPress("redeal", () => makeMove("redeal"));
  onPress("leave", () => (isOut(board.view) ? location.assign("/") : makeMove("resign", "Leave this round?")));
  for (const action of ["undo", "reset"]) onPress(action, () => change(action));
  onPress("sort", () => {
    change("sort", { by: SORTS[0] });
    SORTS.push(SORTS.shift());
  });
  offerHints({ call, redraw, layOut: (rows) => send("draft", { turn: board.view.turn, rows }) });
  listen({ lift, drop, redraw });
  inOrder(poll);
}
