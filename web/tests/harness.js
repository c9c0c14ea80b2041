// Starts a host and a browser for one file of tests, and gives each test a fresh visitor.
// With SITE, the host serves that folder of static files, and else it is `shannon serve`. With PHONE, the screen is small.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";
import { launch, serve, serveFiles } from "./hosts.js";
import { Visitor } from "./visitor.js";

const ROOT = resolve(import.meta.dirname, "../..");
const SHANNON = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/shannon");

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const { SITE } = process.env;
export const fromRoot = (path) => resolve(ROOT, path);
export const sample = (name) => readFileSync(fromRoot(`web/tests/samples/${name}`), "utf8");
export const shannon = (args, input) =>
  execFileSync(SHANNON, args, { input, encoding: "utf8", stdio: "pipe" });
export const record = (...lines) => ["shannon-record 4", ...lines, "end\n"].join("\n");

export let browser;
let host;

before(async () => {
  [host, browser] = await Promise.all([SITE ? serveFiles(SITE) : serve(SHANNON), launch()]);
});

after(async () => {
  host?.close();
  await browser?.close();
});

/** A test that also fails on an uncaught error, a breach of the content policy, or a request that should not be. */
export function visit(name, run, { skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const screen = process.env.PHONE ? PHONE : {};
    const context = await browser.newContext({ baseURL: host.address, ...screen, ...options });
    context.setDefaultTimeout(60_000);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on(
      "console",
      (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(host.address) || request.url().startsWith("blob:");
      if (!isOwn || (SITE && (request.method() !== "GET" || request.url().includes("?"))))
        faults.push(request.url());
    });
    try {
      await run(await Visitor.open(context, "./"));
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
