// The referee. The form and the address both hold the position as text, and the engine says what to show for it.

import { board, draw, dropChoice, markInvalid } from "./board.js";
import { $, element, picture } from "./dom.js";

const { pyodide, boxes, links } = JSON.parse($("settings").textContent);
const form = $("form");
const fields = form.elements;
const PROMPTS = {
  setup: "Set up the table and the rack, and then make the turn.",
  turn: "Move a tile, or type the table after the turn.",
  round: "Type each player's rack, and the moves.",
};

let address = null; // the position, as the text after the #
let shown = {}; // the engine's latest answer about it
let judging = false;
const earlier = []; // the addresses to go back to
let typingIn = null; // the field whose last change can be added to

// The engine

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = new Map();
let questions = 0;

function ask(name, parameters) {
  worker.postMessage({ id: ++questions, name, parameters });
  return new Promise((resolve) => waiting.set(questions, resolve));
}

function fail(reason) {
  worker.terminate();
  worker.onmessage = null;
  headline("problem", `The referee could not load. Check your connection, and reload the page. (${reason})`);
  form.ariaBusy = false;
  $("find").disabled = $("why").disabled = true;
}

function showProgress(words) {
  $("headline").ariaLive = "off"; // there are too many of these to read aloud
  headline("loading", element("progress", { ariaLabel: "Loading the referee" }), ` ${words}…`);
}

worker.onerror = () => fail("its worker did not start");
worker.onmessage = ({ data }) => {
  if ("failure" in data) return fail(data.failure);
  if ("progress" in data) return showProgress(data.progress);
  waiting.get(data.id)(data.answer);
  waiting.delete(data.id);
};

// The address

function addressOfForm() {
  const isRound = fields.mode.value === "round";
  const parts = [...$(isRound ? "round" : "turn").elements, fields.edition]
    .filter((field) => (field.type === "checkbox" ? field.checked : field.value || field.name === "racks"))
    .map((field) => [field.name, field.value]);
  return new URLSearchParams(parts).toString();
}

function fillForm(text) {
  const parts = new URLSearchParams(text);
  for (const field of form.querySelectorAll("textarea")) field.value = parts.get(field.name) ?? "";
  fields["first-meld"].checked = parts.get("first-meld") === "yes";
  fields.edition.value = parts.get("edition");
  fields.edition.value ||= "standard";
  return parts;
}

function openAddress() {
  const text = location.hash.slice(1);
  const isAnchor = address !== null && (!text || document.getElementById(text));
  if (isAnchor) return history.replaceState(null, "", `#${address}`); // such as the theme's "Back to top"
  const parts = fillForm(document.getElementById(text) ? "" : text);
  setMode(parts.has("racks") ? "round" : parts.has("after") ? "turn" : "setup");
  goTo(parts.size ? text : "");
}

function goTo(text) {
  const isFirst = address === null;
  address = text;
  $("help").replaceChildren();
  $("undo").disabled = !earlier.length;
  if (!judging) judge();
  if (!isFirst) history.replaceState(null, "", `#${address}`);
}

// Make a change that "Undo" can take back.
function change(values) {
  earlier.push(addressOfForm());
  typingIn = null;
  for (const [name, value] of Object.entries(values)) fields[name].value = value;
  goTo(addressOfForm());
}

// The verdict

async function judge() {
  form.ariaBusy = judging = true;
  let asked;
  do {
    asked = address;
    shown = await ask("show", { address });
  } while (asked !== address);
  form.ariaBusy = judging = false;
  if (shown.edition) fields.edition.value = shown.edition;
  if ("firstMeld" in shown) fields["first-meld"].checked = shown.firstMeld;
  $("board").inert = !shown.board; // a tap would overwrite the text that could not be read
  board.layout = shown.board ?? board.layout;
  listRack(shown.board?.rack ?? []);
  showVerdict();
}

function showVerdict() {
  draw();
  markInvalid(shown.invalidRows ?? []);
  const [first, ...rest] = (shown.lines ?? []).map(([kind, words]) => [kind, ...words.map(term)]);
  $("headline").ariaLive = "polite";
  if (shown.problem) headline("problem", shown.problem);
  else headline(...(first ?? ["prompt", PROMPTS[fields.mode.value]]));
  $("reasons").replaceChildren(
    ...rest.map(([kind, ...words]) => element("p", { className: `rummikub-${kind}` }, ...words)),
  );
  $("rules").replaceChildren(...(shown.rules ?? []).map(ruleLink));
  $("picture").replaceChildren(shown.picture ? picture(shown.picture) : "");
}

function headline(kind, ...words) {
  $("headline").className = kind;
  $("headline").replaceChildren(...words);
}

function term(words) {
  if (typeof words === "string") return words;
  const [kind, text, field] = words;
  if (kind === "verdict") return element("strong", { className: `rummikub-${text.toLowerCase().split(" ")[0]}` }, text);
  if (kind === "assumption") return element("abbr", { title: field }, text);
  const link = links[`${kind}-${text}`];
  return link ? element("a", { href: link.href }, text) : text;
}

function ruleLink(label) {
  const { href, title } = links[label] ?? links["rule-own-check"];
  return element("p", {}, "The rule: ", element("a", { href }, title));
}

function setMode(mode) {
  fields.mode.value = form.dataset.mode = mode;
  board.settingUp = mode === "setup";
  dropChoice();
}

// Help

function listRack(rack) {
  const tile = fields.tile.value;
  const options = [...new Set(rack)].map((text) => new Option(board.tiles[text].name, text, false, text === tile));
  fields.tile.replaceChildren(new Option("any tile", ""), ...options);
}

async function help(name, tile) {
  const asked = address;
  $("help").replaceChildren(element("progress", { ariaLabel: "Searching" }));
  const { problem, message, steps = [], after } = await ask(name, { address, tile });
  if (asked !== address) return;
  const lay = () => {
    setMode("turn");
    change({ after });
    fields.after.focus();
  };
  $("help").replaceChildren(
    element("p", { className: problem ? "problem" : "" }, problem ?? message),
    element("ol", {}, ...steps.map((step) => element("li", {}, element("p", {}, step.words), picture(step.picture)))),
    after ? element("button", { type: "button", onclick: lay }, steps.length ? "Lay this play" : "Show the attempt") : "",
  );
}

// The controls

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  if (target === fields.tile) return;
  if (target !== typingIn && $("turn").contains(target)) earlier.push(address);
  typingIn = target;
  setMode(target === fields.after ? "turn" : fields.mode.value);
  goTo(addressOfForm());
};
board.onchange = change;
board.onchoose = (tile) => (fields.tile.value = board.layout.rack.includes(tile) ? tile : "");
$("undo").onclick = () => {
  dropChoice();
  typingIn = null;
  fillForm(earlier.pop());
  goTo(addressOfForm());
};
$("restart").onclick = () => {
  dropChoice();
  change({ after: "" });
};
$("clear").onclick = () => {
  setMode("setup");
  change({ before: "", rack: "", after: "" });
};
$("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    $("help").textContent = "The link is copied.";
  } catch {
    $("help").textContent = `Copy this link: ${location.href}`;
  }
};
$("find").onclick = () => help("find_play", null);
$("why").onclick = () => help("why_not", fields.tile.value || null);
addEventListener("hashchange", openAddress);

for (const [label, names] of Object.entries(boxes)) {
  fields.edition.append(element("optgroup", { label }, ...names.map((name) => new Option(name, name))));
}
$("not-started").remove();
form.hidden = false;
showProgress("Downloading Python");
worker.postMessage(new URL(pyodide, location.href).href);
ask("tiles").then((tiles) => (board.tiles = tiles));
openAddress();
