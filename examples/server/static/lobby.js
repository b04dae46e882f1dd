// Getting people to the table: dealing, inviting and joining.

import { $, element, request } from "./common.js";

// The button stays off while its request is under way, so a double click sends only one.
function onSubmit(form, button, problem, send) {
  form.hidden = false;
  form.oninput = () => (problem.textContent = "");
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await send();
    } catch (error) {
      problem.textContent = error.message;
      button.disabled = false;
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
    const { tokens } = await request("games", { people: +people, bots: +bots, edition, level, invite: true });
    location.hash = tokens[0];
  });
}

export function showInvitation(invitation) {
  onSubmit($("welcome"), $("join"), $("join-problem"), async () => {
    const { token } = await request("join", { invitation });
    location.replace(`#${token}`);
  });
}

// An invitation is text to copy, and not a link, so that a stray click does not give the host a friend's seat.
function invitationToCopy({ seat, code }) {
  const field = element("input", { readonly: "", value: `${location.origin}/#join=${code}` });
  const button = element("button", {}, "Copy");
  button.onclick = async () => {
    field.select();
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy"); // plain HTTP to another computer has no `clipboard`
    button.textContent = "Copied";
  };
  return element("li", {}, element("label", {}, `Player ${seat + 1}`, field), button);
}

export function offerInvitations(invitations) {
  $("invites").hidden = !invitations.length;
  $("invitations").replaceChildren(...invitations.map(invitationToCopy));
  $("only-here").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
}
