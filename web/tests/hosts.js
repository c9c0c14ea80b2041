// The two hosts of the page, on free ports of this machine, and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const SUB_PATH = "/pupils/games/";
/** Like a plain host, it knows nothing of WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-quic", "--disable-background-networking"],
  });

export async function serve(shannon) {
  const server = spawn(shannon, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
  return { address, close: () => server.kill() };
}

/** Browsers may keep each file for ten minutes, as on many hosts. */
export async function serveFiles(folder) {
  let isPaused = false;
  const requests = [];
  const server = createServer(async (request, response) => {
    if (isPaused) return request.destroy();
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    requests.push(name);
    const file = pathname.startsWith(SUB_PATH) && (await readFile(join(folder, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response
      .writeHead(file ? 200 : 404, { "Content-Type": type, "Cache-Control": "max-age=600" })
      .end(file || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return {
    address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close,
    requests,
    pause: (is) => (isPaused = is),
  };
}
