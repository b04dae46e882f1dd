// Shows a hint one step at a time. The server hears nothing of it unless the player uses it.

import { board, reveal, setRows } from "./board.js";
import { $, counted } from "./common.js";

const tilesOf = (hint) => counted(hint.played.split(" ").length, "tile");

// `hints` come simplest first. `redraw` shows the board again.
export function showHint(hints, redraw, which = 0, at = 0) {
  const { steps } = hints[which];
  const other = (which + 1) % hints.length;
  const isLast = at === steps.length - 1;
  board.chosen = null;
  board.step = { ...steps[at], text: `Hint, step ${at + 1} of ${steps.length}: ${steps[at].text}` };

  $("hint-next").hidden = steps.length === 1;
  $("hint-next").textContent = isLast ? "Replay" : "Next step";
  $("hint-next").onclick = () => showHint(hints, redraw, which, isLast ? 0 : at + 1);
  $("hint-other").hidden = hints.length === 1;
  $("hint-other").textContent = `${other ? "Harder" : "Simpler"}: ${tilesOf(hints[other])}`;
  $("hint-other").onclick = () => showHint(hints, redraw, other);
  $("hint-accept").onclick = () => {
    setRows(steps.at(-1).rows);
    board.onchange();
  };
  $("hint-close").onclick = () => {
    board.step = null;
    redraw();
  };
  redraw();
  reveal(board.step.pieces[0]);
}
