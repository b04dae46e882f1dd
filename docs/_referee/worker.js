// The engine, off the page's thread. It reports while it loads, and then answers each question in turn.

import { loadEngine } from "../engine/bridge.mjs";

const fail = (error) => postMessage({ failure: error.message });

onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

async function read(name) {
  const response = await fetch(new URL(`../engine/${name}`, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} gave the status ${response.status}`);
  return response.arrayBuffer();
}

// Pyodide reports no progress, and if its WebAssembly fails to load it only logs that and waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const response = await source;
    countBytes(response.clone().body.getReader());
    return await instantiate(response, imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

async function countBytes(reader) {
  for (let bytes = 0, part; !(part = await reader.read()).done; ) {
    bytes += part.value.length;
    postMessage({ progress: `Downloading Python: ${(bytes / 1e6).toFixed(1)} MB so far` });
  }
  postMessage({ progress: "Starting Python" });
}

async function startPython(address) {
  const { loadPyodide } = await import(`${address}pyodide.mjs`);
  const pyodide = await loadPyodide();
  postMessage({ progress: "Loading the rules" });
  return pyodide;
}

onmessage = ({ data: pyodideAddress }) => {
  const loading = loadEngine(startPython(pyodideAddress), read, "answers");
  onmessage = async ({ data: { id, name, parameters } }) => {
    const call = await loading;
    try {
      postMessage({ id, answer: call(name, parameters) });
    } catch (error) {
      const fault = `The referee failed: ${error.message.trim().split("\n").at(-1)}`;
      postMessage({ id, answer: { problem: error.name === "RummikubError" ? error.message : fault } });
    }
  };
};
