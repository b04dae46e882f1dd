// The words on the page: whose turn it is, what has happened, what is wrong with the rows, and the scores.

import { aboutLifted, board, tileFace, withJokersNamed } from "./board.js";
import { $, counted, element } from "./common.js";

// A screen reader reads out whatever is written here, so the same words are not written twice.
function list(id, texts) {
  const items = texts.filter(Boolean).map((text) => element("li", {}, withJokersNamed(text)));
  if (items.map((item) => item.textContent).join("") !== $(id).textContent) $(id).replaceChildren(...items);
}

function name(seat) {
  if (seat === board.view.seat) return "You";
  return `${board.view.bots.includes(seat) ? "Bot" : "Player"} ${seat + 1}`;
}

function told({ seat, move, played, drawn, timed_out: late }) {
  const penalty = drawn ? `drew ${counted(drawn, "tile")}` : "passed";
  const did = { Play: `laid ${played}`, Draw: "drew", Pass: "passed", Resign: "resigned", Forfeit: penalty }[move];
  return `${name(seat)} ${late ? "ran out of time and " : ""}${did}.`;
}

function status({ result, waiting_for: absent, current, seat, last_turns: last }) {
  if (result) return "Round over";
  if (absent.length) return `Waiting for ${absent.length > 1 ? `${absent.length} players` : name(absent[0])} to join`;
  return current === seat ? `Your ${last ? "last " : ""}turn` : `${name(current)} to move`;
}

function news({ log, seat, turn, touched, last_turns: last, may_redeal: mayRedeal, result }) {
  const mine = log.findLast((event) => event.seat === seat);
  const outcome = mine?.move === "Play" ? "your tiles were played as they lay" : "nothing was played";
  return [
    mine?.timed_out && !touched && `Your time ran out, so ${outcome}.`,
    turn > 0 && !log.length && "The tiles were dealt again.",
    mayRedeal && "You have so many pairs that you may ask for a new deal, until the first move.",
    last && !result && `The pool is empty, so each player has one last turn: ${counted(last, "turn")} to go.`,
  ];
}

function advice({ feedback, touched }, hint) {
  if (!board.open || !feedback || board.step) return [];
  if (feedback.legal) return [`✓ Ready to play ${feedback.played}.`];
  const short = feedback.points_short && `Initial meld: ${counted(feedback.points_short, "more point")} needed.`;
  if (touched) return [short, ...feedback.violations.map((each) => each.message)];
  const how = matchMedia("(pointer: coarse)").matches ? "Hold a tile to drag it, or tap" : "Drag a tile, or click";
  return hint ? [] : [short, `${how} it and then its place.`];
}

function score(seat, { scores, racks, penalties }) {
  const { points, could_meld: could } = penalties[seat] ?? {};
  const though = could ? ", though there was one to lay" : "";
  return element(
    "li",
    {},
    element("b", {}, `${name(seat)}: ${scores[seat] > 0 ? "+" : ""}${scores[seat]}`),
    element("div", { class: "tiles" }, ...racks[seat].map((text) => tileFace("span", text))),
    points ? `No initial meld${though}: the rack counts as a fixed penalty of ${points}.` : "",
  );
}

export function showMessages(hint) {
  const { view } = board;
  const { result } = view;
  if ($("status").textContent !== status(view)) $("status").textContent = status(view);
  document.title = `${status(view)} · Rummikub`;
  const level = view.bots.length ? ` · ${view.level} bots` : "";
  $("facts").textContent = `Pool: ${view.pool_size} · ${view.edition}${level}`;
  const holding = (size, seat) => `${name(seat)}: ${view.resigned.includes(seat) ? "resigned" : counted(size, "tile")}`;
  list("seats", view.rack_sizes.map(holding));
  [...$("seats").children].forEach((each, seat) => (each.ariaCurrent = !result && seat === view.current));
  list("log", view.touched || hint ? [] : view.log.map(told));
  list("feedback", [...news(view), hint, ...advice(view, hint), ...aboutLifted()]);
  if (!result || !$("result").hidden) return;
  $("winners").textContent = `${result.winners.map(name).join(" and ")} won`;
  $("blocked").hidden = !result.blocked;
  $("scores").replaceChildren(...result.scores.map((_, seat) => score(seat, result)));
  $("result").hidden = false;
  $("felt").scrollTop = 0;
}
