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

// A `disabled` button would lose the keyboard's focus, so one that is off is only marked, and ignores its clicks.
export const enable = (id, isOn) => ($(id).ariaDisabled = !isOn);
export const onPress = (id, action) => ($(id).onclick = () => $(id).ariaDisabled !== "true" && action());

// Asks until the server answers, unless it is not safe to `repeat`. A refusal throws an error with its `status`.
export async function request(path, body, { token = "", repeat = true } = {}) {
  const answer = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  })
    .then(async (response) => response.status < 500 && { status: response.status, json: await response.json() })
    .catch(() => null);
  $("trouble").textContent = answer ? "" : "The server does not answer. Trying again…";
  if (answer?.status >= 400) throw Object.assign(new Error(answer.json.detail), { status: answer.status });
  if (answer || !repeat) return answer?.json;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return request(path, body, { token });
}
