// Runs the WebAssembly module of `crates/wasm`, one call at a time.

/**
 * @typedef {object} Call
 * @property {WebAssembly.Module} module
 * @property {string} weights The address of the Hex network's weights.
 * @property {Uint8Array[]} parts A route, JSON and a file.
 */

const WEIGHTS_PART = 3;
const PATIENCE_MS = 10_000;

/** @type {{ memory: WebAssembly.Memory, answer: (...lengths: number[]) => void } | undefined} */
let engine;
/** @type {Uint8Array[]} */
let request = [];
let weightsAddress = "";

/** @type {(start: number, length?: number) => Uint8Array} */
const memoryAt = (start, length) =>
  new Uint8Array(engine?.memory.buffer ?? new ArrayBuffer(0), start >>> 0, length);

const host = {
  now: () => performance.now(),
  /** @type {(part: number, start: number) => void} */
  read: (part, start) => memoryAt(start).set(request[part] ?? []),
  /** The engine waits in the middle of a call, which a worker may. Without the weights it still plays, less well. */
  fetch_hex_weights() {
    const download = Object.assign(new XMLHttpRequest(), {
      responseType: "arraybuffer",
      timeout: PATIENCE_MS,
    });
    try {
      download.open("GET", weightsAddress, false);
      download.send();
    } catch {
      return 0;
    }
    const weights = new Uint8Array(download.status === 200 ? download.response : 0);
    request[WEIGHTS_PART] = weights;
    return weights.length;
  },
  /** @type {(isRefusal: number, start: number, length: number) => void} */
  reply(isRefusal, start, length) {
    const bytes = memoryAt(start, length).slice();
    postMessage(
      { bytes, isRefusal: isRefusal !== 0, memory: memoryAt(0).length },
      { transfer: [bytes.buffer] },
    );
  },
};

/**
 * A dependency links in bindings for JavaScript, which are never called but must be there.
 * @param {WebAssembly.Module} module
 */
function importsOf(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = { host };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`${name} is not bound`);
    };
  }
  return imports;
}

onmessage = (/** @type {MessageEvent<Call>} */ { data: { module, weights, parts } }) => {
  engine ??= /** @type {NonNullable<typeof engine>} */ (
    new WebAssembly.Instance(module, importsOf(module)).exports
  );
  request = parts;
  weightsAddress = weights;
  engine.answer(...parts.map((part) => part.length));
};
