// A hint proposes one step at a time, from the rows as they lie. The player makes it by hand, or with "Next step".

import { board, reveal } from "./board.js";
import { $, counted, enable, onPress } from "./common.js";

let actions; // call(path), layOut(rows) and redraw()
let answer = null; // the server's { hints, why_not }: empty until it comes, and null while the hint is closed
let which = 0; // the hints come simplest first
let asked = 0; // only the answer to the last request counts

const steps = () => answer?.hints?.[which]?.steps ?? [];
const other = () => (which + 1) % answer.hints.length;

export async function updateHint() {
  if (!answer) return;
  const mine = ++asked;
  const fresh = await actions.call("hints").catch((error) => ({ hints: [], why_not: error.message }));
  if (!answer || mine !== asked) return;
  answer = fresh;
  if (!answer.hints[which]) which = 0;
  actions.redraw();
  reveal(board.step?.pieces[0]);
}

// Sets the buttons and `board.step`, and returns what to tell the player.
export function showHint() {
  if (!board.open) [answer, which] = [null, 0];
  const hints = answer?.hints ?? [];
  board.step = steps()[0];
  $("hint-buttons").hidden = !hints.length;
  for (const id of ["hint-next", "hint-accept"]) enable(id, board.step);
  enable("hint-other", hints.length > 1);
  $("hint-other").textContent = hints.length > 1 && !other() ? "Simpler" : "Harder";
  if (!answer) return null;
  if (!answer.hints) return "Looking for a play…";
  if (!hints.length) return answer.why_not ?? "No play was found.";
  const tiles = counted(hints[which].played.split(" ").length, "tile");
  return board.step && `Hint for ${tiles}, ${counted(steps().length, "step")} to go: ${board.step.text}`;
}

export function offerHints(handlers) {
  actions = handlers;
  const pressing = (id, action) =>
    onPress(id, () => {
      action();
      actions.redraw();
    });
  pressing("hint", () => {
    answer = {};
    updateHint();
  });
  pressing("hint-close", () => (answer = null));
  pressing("hint-other", () => (which = other()));
  pressing("hint-next", () => actions.layOut(steps().shift().rows));
  pressing("hint-accept", () => actions.layOut(steps().splice(0).at(-1).rows));
}
