// Runs the WebAssembly module of `crates/wasm`, one call at a time.

/** @typedef {{ module: WebAssembly.Module, parts: Uint8Array[] }} Call The parts are a route, JSON and a file. */

/** @type {{ memory: WebAssembly.Memory, answer: (...lengths: number[]) => void } | undefined} */
let engine;
/** @type {Uint8Array[]} */
let request = [];

/** @type {(start: number, length?: number) => Uint8Array} */
const memoryAt = (start, length) =>
  new Uint8Array(engine?.memory.buffer ?? new ArrayBuffer(0), start >>> 0, length);

const host = {
  now: () => performance.now(),
  /** @type {(part: number, start: number) => void} */
  read: (part, start) => memoryAt(start).set(request[part] ?? []),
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

onmessage = (/** @type {MessageEvent<Call>} */ { data: { module, parts } }) => {
  engine ??= /** @type {NonNullable<typeof engine>} */ (
    new WebAssembly.Instance(module, importsOf(module)).exports
  );
  request = parts;
  engine.answer(...parts.map((part) => part.length));
};
