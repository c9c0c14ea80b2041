// What only the static page promises. Each test has a host of its own, with a copy of the site.

import assert from "node:assert/strict";
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, browser, fromRoot, record, shannon, visit } from "./harness.js";
import { serveFiles } from "./hosts.js";
import { Visitor } from "./visitor.js";

const skip = !SITE || Boolean(process.env.PHONE);

test("the site is at most 2.5 MB gzipped", { skip }, () => {
  const files = readdirSync(SITE, { recursive: true })
    .map((name) => join(SITE, name))
    .filter((path) => statSync(path).isFile());
  assert.ok(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) <= 2.5e6);
});

test("one visit makes it work offline, and a new version replaces the old", { skip }, async (t) => {
  const site = mkdtempSync(join(tmpdir(), "shannon-"));
  cpSync(SITE, site, { recursive: true });
  const [host, context] = [await serveFiles(site), await browser.newContext()];
  t.after(() => [host.close(), rmSync(site, { recursive: true }), context.close()].at(-1));
  const isKept = (user, folder) =>
    user.page.evaluate(async (folder) => {
      const isAlone = async () =>
        navigator.serviceWorker.controller &&
        (await caches.keys()).map((it) => it.includes(folder)).join() === "true";
      while (!(await isAlone())) await new Promise((resolve) => setTimeout(resolve, 50));
    }, folder);

  const old = await Visitor.open(context, host.address);
  const folder = readdirSync(site).find((name) => name.startsWith("shannon-"));
  await isKept(old, folder);
  host.pause(true);
  const offline = await Visitor.open(context, `${host.address}#lesson=trees&step=2`);
  await offline.claim("e7");
  assert.equal((await offline.items("maker")).length, 1);

  host.pause(false);
  renameSync(join(site, folder), join(site, "shannon-next"));
  for (const path of ["index.html", "offline.js"].map((name) => join(site, name))) {
    writeFileSync(
      path,
      readFileSync(path, "utf8").replaceAll(folder, "shannon-next").replace("<title>", "<title>Next "),
    );
  }
  const next = await Visitor.open(context, host.address);
  assert.match(await next.page.title(), /^Next/);
  await isKept(next, "shannon-next");
  host.pause(true);
  await next.reload();
  assert.match(await next.page.title(), /^Next/);

  // A tab of the old version still gets a new worker after Stop, though its files are gone.
  await old.set("seconds", "60");
  await old.start("Triangular", { columns: 9, rows: 12, "bias-breaker": 2, people: "both" }, "searching");
  await old.click("Stop");
  await old.start("Bridg-it", { "bias-breaker": 1 });
  assert.equal(await old.text("verdict"), "Maker wins with best play");
});

visit(
  "the engine in WebAssembly reads and solves as the command does",
  async (user) => {
    const ask = (call, ...args) =>
      user.page.evaluate(
        async ([call, args]) => {
          const api = await import(document.querySelector("script").src.replace("main", "api"));
          return call === "open"
            ? api.open(new Blob([Uint8Array.from(args[0])]), args[1]).catch(() => null)
            : api[call](...args);
        },
        [call, args],
      );
    const games = [
      "tri:5x4 2,3",
      "square:5x4 2,2",
      "hex:5x4 1,1",
      "hex:4 2,2",
      "box:40x4 1,2",
      "tri:40xinf 3,5",
      "honeycomb-ball:5 2,2",
      "percolation:tri 2,7",
      "bridgit:60 1,1",
    ];
    for (const [board, bias] of games.map((game) => game.split(" "))) {
      for (const first of ["maker", "breaker"]) {
        const text = record(`board ${board}`, `bias ${bias}`, `first ${first}`);
        const { winner } = JSON.parse(shannon(["solve", "-", "--json"], text));
        assert.equal((await ask("view", { record: text, seconds: 60 })).winner, winner, text);
      }
    }

    const samples = fromRoot("crates/game/tests/samples");
    const names = readdirSync(samples, { recursive: true }).filter((name) => /^graphs.*\./.test(name));
    let read = 0;
    for (const name of names) {
      const opened = await ask("open", [...readFileSync(join(samples, name))], name);
      const native = await Promise.resolve()
        .then(() => JSON.parse(shannon(["convert", join(samples, name), "--to", "json"])))
        .catch(() => null);
      assert.deepEqual(opened?.graph ?? null, native, name);
      read += Number(native !== null);
    }
    assert.ok(read > 20 && names.some((name) => name.endsWith(".xlsx")));
  },
  { skip },
);

test("the weights are fetched for Hex alone, and then kept", { skip }, async (t) => {
  const [host, context] = [await serveFiles(SITE), await browser.newContext()];
  t.after(() => [host.close(), context.close()].at(-1));
  const user = await Visitor.open(context, host.address);
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  await user.reload();
  const hasFetched = () => host.requests.some((name) => name.endsWith("hex-weights.bin"));
  const move = (text) =>
    user.page.evaluate(async (record) => {
      const api = await import(document.querySelector("script").src.replace("main", "api"));
      return (await api.move({ record, level: "hard", seed: 1, seconds: 0.5 })).move;
    }, text);
  await move(record("board bridgit:4"));
  assert.ok(!hasFetched());

  // The hard level searches a fixed number of positions, so its move shows that the same network is at work.
  const game = record("board hex:11", "move maker c2");
  const native = shannon(["engine", "--level", "hard", "--seed", "1"], "play b c2\ngenmove w\n");
  assert.ok(native.includes(`= ${await move(game)}\n`), native);
  assert.ok(hasFetched());
  const kept = await user.page.evaluate(async () => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.map((request) => request.url);
  });
  assert.ok(kept.some((url) => url.endsWith("hex-weights.bin")));
});
