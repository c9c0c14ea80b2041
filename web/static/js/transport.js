// The transport of the static page, which `web/build` puts in place of the server's. Each call has a worker to
// itself. To cancel a call is to end its worker, so that Stop works whatever the engine is doing.

/** @import { Transport } from "../../page/js/transport.js" */

/** A cancelled call has this long to end by itself, which saves a new worker. */
const GRACE_MS = 100;
/** A worker never gives memory back, so it is replaced once it has more than this. */
const MOST_IDLE_BYTES = 96 << 20;
const MOST_IDLE = 2;

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

/** Both files are held from the start, as the host may be gone, or have a new version, when a worker is needed. */
const loading = Promise.all([
  download("shannon.wasm").then((bytes) => WebAssembly.compile(bytes)),
  download("worker.js").then((bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }))),
]).catch(() => undefined);

// Browsers have service workers only on HTTPS and localhost. Elsewhere the page works as long as its host does.
void loading
  .then(() => navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }))
  .catch(() => {});

/** @type {Worker[]} */
const idle = [];

/** @type {Transport} */
export async function call(route, question, { file, signal } = {}) {
  const [loaded, bytes] = await Promise.all([loading, file?.arrayBuffer()]);
  if (!loaded) throw new Error("the page could not load its engine: reload it");
  signal?.throwIfAborted();
  const [module, script] = loaded;
  const worker = idle.pop() ?? new Worker(script);
  const texts = [route, JSON.stringify(question)].map((text) => new TextEncoder().encode(text));
  const weights = new URL("hex-weights.bin", import.meta.url).href;
  worker.postMessage({ module, weights, parts: [...texts, new Uint8Array(bytes ?? new ArrayBuffer(0))] });

  return new Promise((resolve, reject) => {
    let timer = 0;
    const cancel = () => {
      timer = window.setTimeout(() => {
        worker.onmessage = null;
        worker.terminate();
      }, GRACE_MS);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data: { bytes, isRefusal, memory } }) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      if (memory > MOST_IDLE_BYTES || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
      resolve(new Response(bytes, { status: isRefusal ? 400 : 200 }));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error("the engine has failed, perhaps for lack of memory. Your game is kept"));
    };
  });
}
