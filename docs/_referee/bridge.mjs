// Runs rummikub-core under Pyodide, in a browser or in Node.js. Only JSON crosses between the two languages.

/**
 * Load the library, and give the function that calls it: call("check_turn", { before, after, rack, melded }).
 *
 * @param starting What `loadPyodide()` returned.
 * @param read Takes the name of a file in this folder, and gives a promise of its bytes.
 * @param module The Python module whose functions are called.
 */
export async function loadEngine(starting, read, module = "rummikub_core") {
  const [pyodide, archives] = await Promise.all([starting, readArchives(read)]);
  for (const archive of archives) pyodide.unpackArchive(new Uint8Array(archive), "zip");
  const answer = pyodide.pyimport("bridge").answer;

  return function call(name, parameters = {}) {
    const { value, error } = JSON.parse(answer(module, name, JSON.stringify(parameters)));
    if (error) throw Object.assign(new Error(), error);
    return value;
  };
}

async function readArchives(read) {
  const names = JSON.parse(new TextDecoder().decode(await read("archives.json")));
  return Promise.all(names.map((name) => read(name)));
}
