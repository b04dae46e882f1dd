// Talks to the server, and shows what it says. The seat's token is the part of the address after the #.

import { $, board, draw, element, setRows } from "./board.js";

const token = location.hash.slice(1);
const OFFLINE = "The server does not answer. Trying again\u2026";
let queue = Promise.resolve();
let unsent = false; // the server has not seen the rows as they stand
let timer;

const notify = (text) => ($("notice").textContent = text);

async function call(path, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const options = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, options).catch(() => Promise.reject(new Error(OFFLINE)));
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.detail), { status: response.status });
  if ($("notice").textContent === OFFLINE) notify("");
  return answer;
}

// One request at a time, so that the server sees the drags in the order that they were made.
const inOrder = (task) => (queue = queue.then(task).catch((error) => notify(error.message)));

const name = (seat) => (seat === board.view.seat ? "You" : `${seat < board.view.people ? "Player" : "Bot"} ${seat + 1}`);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const list = (id, texts) => $(id).replaceChildren(...texts.map((text) => element("li", {}, text)));

function told({ seat, move, played, drawn }) {
  const forfeit = `ran out of time and drew ${counted(drawn, "tile")}`;
  return `${name(seat)} ${{ Play: `laid ${played}`, Draw: "drew", Pass: "passed", Resign: "resigned", Forfeit: forfeit }[move]}.`;
}

function showFeedback() {
  const { feedback, open } = board;
  draw();
  $("play").disabled = !open || !feedback?.legal;
  if (!open) return list("feedback", []);
  if (!feedback) return;
  const short = feedback.points_short ? [`Initial meld: ${counted(feedback.points_short, "more point")} needed.`] : [];
  list("feedback", feedback.legal ? [`\u2713 Ready to play ${feedback.played}.`] : [...short, ...feedback.violations.map((each) => each.message)]);
}

function show(view) {
  clearTimeout(timer);
  if (!view.result) timer = setTimeout(poll, 1000 * Math.min(1, view.seconds_left ?? 1) + 20);
  const mine = !view.result && view.current === view.seat;
  $("clock").textContent = view.seconds_left !== null && view.current < view.people ? `${Math.ceil(view.seconds_left)} s` : "";
  if (view.turn === board.view?.turn) return;

  setRows(view.rows);
  Object.assign(board, { view, open: mine, feedback: view.feedback });
  unsent = false;
  $("game").hidden = false;
  $("game").dataset.turn = view.turn;
  $("status").textContent = view.result ? "Round over" : mine ? "Your turn" : `${name(view.current)} to move`;
  $("pool").textContent = `Pool: ${view.pool_size}`;
  list("seats", view.rack_sizes.map((size, seat) => `${name(seat)}: ${view.resigned.includes(seat) ? "resigned" : counted(size, "tile")}`));
  if (!view.result) $("seats").children[view.current].ariaCurrent = "true";
  list("log", view.log.map(told));
  $("log").scrollTop = $("log").scrollHeight;
  for (const id of ["draw", "pass", "reset", "hint"]) $(id).disabled = !mine;
  $("resign").disabled = !!view.result || view.resigned.includes(view.seat);
  [$("draw").hidden, $("pass").hidden, $("help").hidden] = [!view.can_draw, view.can_draw, !mine];
  if (view.result) {
    const { winners, scores } = view.result;
    $("winners").textContent = `${winners.map(name).join(" and ")} won`;
    list("scores", scores.map((score, seat) => `${name(seat)}: ${score > 0 ? "+" : ""}${score}`));
    $("result").hidden = false;
    $("felt").scrollTop = 0;
  }
  showFeedback();
}

function poll() {
  inOrder(async () => {
    timer = setTimeout(poll, 1000); // for when this one fails
    show(await call("view").catch((error) => (error.status === 401 && lobby(), Promise.reject(error))));
    await sendDraft();
  });
}

async function sendDraft() {
  if (!unsent) return;
  const { rows } = board;
  const feedback = await call("draft", { turn: board.view.turn, rows });
  if (rows !== board.rows) return; // dragged again in the meantime
  [unsent, board.feedback] = [false, feedback];
  showFeedback();
}

board.onchange = () => {
  unsent = true;
  notify("");
  showFeedback();
  inOrder(sendDraft);
};

for (const move of ["play", "draw", "pass", "resign"]) {
  $(move).onclick = () => {
    if (move === "resign" && !confirm("Leave this round?")) return;
    const body = { turn: board.view.turn, move, rows: structuredClone(board.rows) };
    notify("");
    inOrder(async () => body.turn === board.view.turn && show(await call("moves", body)));
  };
}

$("reset").onclick = () => {
  setRows(board.view.table);
  board.onchange();
};

$("hint").onclick = () =>
  inOrder(async () => {
    const hint = await call("hint");
    if (hint.turn !== board.view.turn || !board.open) return;
    if (!hint.played) return notify("There is no play with these tiles.");
    setRows(hint.rows, hint.changed);
    board.onchange();
    document.querySelector(".changed").scrollIntoView({ block: "nearest" });
  });

$("sort").onclick = () => {
  board.byNumber = !board.byNumber;
  draw();
};

async function lobby() {
  clearTimeout(timer);
  $("editions").replaceChildren(...(await call("editions")).map((edition) => element("option", {}, edition)));
  [$("start").hidden, $("game").hidden] = [false, true];
}

$("start").onsubmit = (event) => {
  event.preventDefault();
  const { people, bots, edition } = Object.fromEntries(new FormData($("start")));
  inOrder(async () => {
    const [own, ...others] = (await call("games", { people: +people, bots: +bots, edition })).tokens;
    sessionStorage.setItem(own, others.join(" "));
    location.hash = own;
  });
};

const invites = sessionStorage.getItem(token);
if (invites) {
  const links = invites.split(" ").map((other, index) => element("a", { href: `#${other}`, target: "_blank" }, `Player ${index + 2}`));
  $("invites").append("Give each person their own link:", ...links);
  $("invites").hidden = false;
}

addEventListener("hashchange", () => location.reload());
if (token) poll();
else inOrder(lobby);
