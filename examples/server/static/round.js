// One seat at one round: asks the server how things stand, shows that, and sends what the player does.

import { board, draw, setRows, setView, sortRack, tableIsOpen, tileFace } from "./board.js";
import { $, counted, element, list, request } from "./common.js";
import { showHint } from "./hint.js";
import { listen } from "./input.js";
import { offerInvitations, showStart } from "./lobby.js";

let token;
let queue = Promise.resolve();
let timer;
let offline = false;
let unsentRows = false; // the server has not seen the rows as they stand
let unsentMove = null; // a move that the server has not answered

// Showing

const notify = (text) => ($("notice").textContent = text);

function name(seat) {
  if (seat === board.view.seat) return "You";
  return `${seat < board.view.people ? "Player" : "Bot"} ${seat + 1}`;
}

function told({ seat, move, played, drawn }) {
  const did = {
    Play: `laid ${played}`,
    Draw: "drew",
    Pass: "passed",
    Resign: "resigned",
    Forfeit: `ran out of time and drew ${counted(drawn, "tile")}`,
  };
  return `${name(seat)} ${did[move]}.`;
}

function status({ result, waiting_for: absent, current, seat }) {
  if (result) return "Round over";
  if (absent.length) return `Waiting for ${absent.map(name).join(" and ")} to join`;
  return current === seat ? "Your turn" : `${name(current)} to move`;
}

function advice() {
  const { feedback, rows, view, step } = board;
  if (step) return [step.text];
  if (!board.open || !feedback) return [];
  if (feedback.legal) return [`✓ Ready to play ${feedback.played}.`];
  const short = feedback.points_short ? [`Initial meld: ${counted(feedback.points_short, "more point")} needed.`] : [];
  if (JSON.stringify(rows) !== JSON.stringify(view.table)) {
    return [...short, ...feedback.violations.map((each) => each.message)];
  }
  const how = matchMedia("(pointer: coarse)").matches ? "Hold a tile to drag it, or tap" : "Drag a tile, or click";
  return [...short, `${how} it and then its place.`];
}

function showTurn() {
  const { view } = board;
  board.open = !view.result && !view.waiting_for.length && view.current === view.seat && !unsentMove;
  $("play").disabled = !tableIsOpen() || !board.feedback?.legal;
  for (const id of ["draw", "pass", "reset", "hint"]) $(id).disabled = !board.open;
  $("slot-new").hidden = !!board.step;
  $("hint-buttons").hidden = !board.step;
  list("feedback", advice());
  draw();
}

function showResult({ winners, scores, racks, blocked }) {
  $("winners").textContent = `${winners.map(name).join(" and ")} won`;
  $("blocked").hidden = !blocked;
  const lines = scores.map((score, seat) => {
    const tiles = element("div", { class: "tiles" }, ...racks[seat].map((text) => tileFace("span", text)));
    return element("li", {}, element("b", {}, `${name(seat)}: ${score > 0 ? "+" : ""}${score}`), tiles);
  });
  $("scores").replaceChildren(...lines);
  $("result").hidden = false;
  $("felt").scrollTop = 0;
}

function show(view) {
  const timed = view.seconds_left !== null && view.current < view.people;
  $("clock").textContent = timed ? `${Math.ceil(view.seconds_left)} s` : "";
  const isNews = view.turn !== board.view?.turn || view.waiting_for.length !== board.view.waiting_for.length;
  if (!isNews || board.held) return;

  setView(view, token);
  unsentRows = false;
  notify("");
  $("game").hidden = false;
  $("game").dataset.turn = view.turn;
  $("status").textContent = status(view);
  document.title = `${status(view)} · Rummikub`;
  $("pool").textContent = `Pool: ${view.pool_size}`;
  const holding = (size, seat) => `${name(seat)}: ${view.resigned.includes(seat) ? "resigned" : counted(size, "tile")}`;
  list("seats", view.rack_sizes.map(holding));
  if (!view.result) $("seats").children[view.current].ariaCurrent = "true";
  list("log", view.log.map(told));
  $("log").scrollTop = $("log").scrollHeight;
  $("draw").hidden = !view.can_draw;
  $("pass").hidden = view.can_draw;
  const isOut = !!view.result || view.resigned.includes(view.seat);
  $("resign").hidden = isOut;
  $("again").hidden = !isOut;
  offerInvitations(view.result ? [] : view.invitations);
  if (view.result) showResult(view.result);
  showTurn();
}

// Sending

async function call(path, body) {
  const answer = await request(path, body, token);
  if (offline) notify("");
  offline = false;
  return answer;
}

// One request at a time, so that the server sees the drags in the order that they were made.
function inOrder(task) {
  queue = queue.then(task).catch(explain);
}

function explain({ status, message }) {
  offline = !status;
  if (offline) notify(`${message} ${unsentMove ? "Your move will be sent when it does." : "Trying again…"}`);
  else if (status !== 401) notify(message);
  else {
    clearTimeout(timer);
    showStart(message);
  }
}

function pollIn(seconds) {
  clearTimeout(timer);
  timer = setTimeout(() => inOrder(poll), 1000 * seconds);
}

async function poll() {
  pollIn(1); // even if this one fails
  const view = await call("view");
  show(view);
  if (board.view.result) clearTimeout(timer);
  else if (view.seconds_left !== null && view.seconds_left < 1) pollIn(view.seconds_left + 0.02);
  await sendRows();
  await sendMove();
}

async function sendRows() {
  if (!unsentRows) return;
  const { rows } = board;
  const feedback = await call("draft", { turn: board.view.turn, rows });
  if (rows !== board.rows) return; // dragged again in the meantime
  unsentRows = false;
  board.feedback = feedback;
  showTurn();
}

// Sending a move again is safe: it names its turn, so the server cannot make it twice.
async function sendMove() {
  if (!unsentMove) return;
  const sent = unsentMove;
  let refusal;
  const view = await call("moves", sent).catch((error) => {
    if (!error.status) throw error; // the next poll tries again
    refusal = error.message;
    return call("view");
  });
  unsentMove = null;
  show(view);
  showTurn();
  if (refusal && !wasMade(sent, view)) notify(`Your move was not made. ${refusal}.`);
}

// The first try may have arrived, and only its answer been lost.
function wasMade({ move, turn }, view) {
  if (move === "resign") return view.resigned.includes(view.seat);
  return view.turn > turn && view.log.at(turn - view.turn)?.move.toLowerCase() === move;
}

function makeMove(move) {
  if (move === "resign" && !confirm("Leave this round?")) return;
  const { turn } = board.view;
  inOrder(async () => {
    if (move !== "resign" && (turn !== board.view.turn || unsentMove)) return; // the second half of a double click
    await sendRows().catch(() => {}); // to learn if they are legal
    const wouldWaste = (move === "draw" || move === "pass") && board.feedback?.legal !== false;
    if (wouldWaste && !confirm(`Take back the turn that you have laid out, and ${move}?`)) return;
    unsentMove = { turn, move, rows: board.rows };
    showTurn();
    await sendMove();
  });
}

async function askForHint() {
  const { turn, hints } = await call("hints");
  if (turn !== board.view.turn || !board.open) return;
  notify(hints.length ? "" : "There is no play with these tiles.");
  if (!hints.length) return;
  showHint(hints, showTurn);
  $("hint-buttons").querySelector(":not([hidden])").focus();
}

export function takeSeat(seatToken) {
  token = seatToken;
  board.onchange = () => {
    unsentRows = true;
    if (!offline) notify("");
    showTurn();
    inOrder(sendRows);
  };
  for (const move of ["play", "draw", "pass", "resign"]) $(move).onclick = () => makeMove(move);
  $("reset").onclick = () => {
    setRows(board.view.table);
    board.onchange();
  };
  $("hint").onclick = () => inOrder(askForHint);
  $("sort").onclick = sortRack;
  $("again").onclick = () => location.assign("/");
  listen();
  inOrder(poll);
}
