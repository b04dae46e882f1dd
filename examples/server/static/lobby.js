// Getting people to the table: dealing, inviting and joining.

import { $, element, request } from "./common.js";

// The button stays off while its request is under way, so a double click sends only one.
function onSubmit(form, button, problem, send) {
  form.hidden = false;
  form.oninput = () => (problem.textContent = "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = true;
    try {
      await send();
    } catch (error) {
      problem.textContent = error.message;
      button.ariaDisabled = false;
    }
  };
}

export async function showStart(problem = "") {
  const { editions, levels } = await request("choices");
  const options = (names) => names.map((name) => element("option", {}, name));
  $("levels").replaceChildren(...options(levels));
  $("levels").value = "casual";
  $("editions").replaceChildren(...options(Object.keys(editions)));
  $("editions").onchange = () => ($("about").textContent = editions[$("editions").value]);
  $("editions").onchange();
  $("deal-problem").textContent = problem;
  $("game").hidden = true;

  onSubmit($("start"), $("deal"), $("deal-problem"), async () => {
    const { people, bots, edition, level } = Object.fromEntries(new FormData($("start")));
    const { tokens } = await request("games", { people: +people, bots: +bots, edition, level });
    location.hash = tokens[0];
  });
}

// The browser keeps a secret key before it asks. With that it gets the seat again, even if the answer was lost.
export function showInvitation(invitation) {
  $("trouble").textContent = "";
  $("own").hidden = !localStorage.getItem(`invited ${invitation}`);
  onSubmit($("welcome"), $("join"), $("join-problem"), async () => {
    localStorage.key_for_joining ??= crypto.getRandomValues(new Uint32Array(6)).join("-");
    const { token } = await request("join", { invitation, key: localStorage.key_for_joining });
    location.replace(`#${token}`);
  });
}

// An invitation is text to copy, and not a link, so that a stray click does not give the host a friend's seat.
function toCopy(seat, code) {
  localStorage.setItem(`invited ${code}`, "by this browser");
  const address = `${location.origin}/#join=${code}`;
  const field = element("input", { readonly: "", value: address, "aria-label": `Invitation for Player ${seat + 1}` });
  const button = element("button", {}, "Copy");
  button.onclick = async () => {
    field.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(address);
    else document.execCommand("copy"); // plain HTTP to another computer has no `clipboard`
    button.textContent = "Copied";
    button.focus();
  };
  return [field, button];
}

let offered;

// The host can give a guest's seat to someone else until that guest has moved.
export function offerInvitations({ replaceable, invitations }, replace) {
  if (offered === JSON.stringify([replaceable, invitations])) return;
  offered = JSON.stringify([replaceable, invitations]);
  const guest = (seat) => {
    const code = invitations.find((each) => each.seat === seat)?.code;
    const button = (by, label, effect) => {
      const warning = `Player ${seat + 1} will lose the seat, and ${effect}.`;
      const onclick = () => (code || confirm(warning)) && replace({ seat, by });
      return Object.assign(element("button", { id: `${by}-${seat}` }, label), { onclick });
    };
    return element(
      "li",
      {},
      `Player ${seat + 1}`,
      ...(code ? toCopy(seat, code) : [" has joined."]),
      button("invitation", "Invite again", "the tiles will be dealt again"),
      button("bot", "Let a bot play", "a bot will take it"),
    );
  };
  $("invitations").replaceChildren(...replaceable.map(guest));
  Object.assign($("invites"), { hidden: !replaceable.length, open: !!invitations.length });
  $("only-here").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
}
