// Small helpers for the page and for requests.

export const $ = (id) => document.getElementById(id);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Strings become text nodes, so nothing from the server is ever read as HTML.
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function list(id, texts) {
  $(id).replaceChildren(...texts.map((text) => element("li", {}, text)));
}

// A refusal throws an error with the server's `status`. An error without one means that no answer came.
export async function request(path, body, token = "") {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => Promise.reject(new Error("The server does not answer.")));
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw Object.assign(new Error(detail), { status: response.status });
}
