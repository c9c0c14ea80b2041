// Reloads, links and files. The samples are what each version stored: never edit them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fromRoot, record, sample, visit } from "./harness.js";
import { Visitor } from "./visitor.js";

visit("a reload loses no game, even with another in a second tab", async (user) => {
  await user.claim("e5");
  await user.claim((await user.items("free"))[0]);
  await user.click("Undo");
  const before = await user.owners();
  const other = await Visitor.open(user.page.context(), "./");
  assert.deepEqual(await other.owners(), before);
  await other.start("Hex", { columns: 3, rows: 3, people: "both" });
  await other.claim("b2");

  await user.reload();
  assert.deepEqual(await user.owners(), before);
  await user.click("Redo");
  assert.equal((await user.items("maker")).length, 2);
  await other.click("Open");
  await other.page.getByRole("button", { name: "bridgit:5" }).click();
  await other.settle();
  assert.deepEqual(await other.owners(), await user.owners());
});

visit("a link restores the game in another browser", async (user) => {
  await user.claim("e5");
  await user.click("Save");
  await user.page.waitForSelector("#sharing");
  const context = await user.page.context().browser().newContext();
  const friend = await Visitor.open(context, await user.page.inputValue("#link"));
  assert.deepEqual(await friend.owners(), await user.owners());
  await friend.claim((await friend.items("free"))[0]);
  await friend.reload();
  assert.equal((await friend.items("breaker")).length, 2);
  await context.close();
});

visit("a link of version 1 opens, and a damaged or later one says so", async (user) => {
  const link = sample("1-link.txt").trim();
  await user.page.goto(`./${link}`);
  await user.sees("game-title", "bridgit:3");
  assert.deepEqual(await user.owners(), [["c3"], ["a1"]]);
  assert.equal(await user.page.locator("#moves button").count(), 4);
  assert.equal(await user.page.inputValue("#level"), "hard");
  await user.page.goto(`./${link.slice(0, -9)}`);
  await user.sees("notice", /damaged/);
  await user.page.goto(`./${link.replace("1", "3")}`);
  await user.sees("notice", /later version/);
  assert.deepEqual(await user.owners(), [["c3"], ["a1"]]);
});

visit("what version 1 stored opens, and damaged storage does no harm", async (user) => {
  const stored = JSON.parse(sample("1-storage.json"));
  const restore = async (areas) => {
    await user.page.evaluate((areas) => {
      sessionStorage.clear();
      for (const [area, entries] of Object.entries(areas)) Object.assign(window[area], entries);
    }, areas);
    await user.reload();
  };
  await restore(stored);
  assert.equal(await user.text("lesson-title"), "Gross's pairing");
  assert.equal(await user.text("remark"), "e3 is the partner of e5.");
  assert.ok(await user.page.getByRole("radio", { name: "Pairs" }).isChecked());
  await user.click("Open");
  assert.equal(await user.page.locator("#recent > *").count(), 2);
  await user.press("Escape");
  await user.click("Your graph");
  assert.equal(await user.text("editor-size"), "3 vertices, 1 edge");

  for (const junk of ["{", "[7]"]) {
    await user.page.evaluate(
      (junk) =>
        [localStorage, sessionStorage].forEach((area) =>
          Object.keys(area).forEach((key) => (area[key] = junk)),
        ),
      junk,
    );
    for (const entries of Object.values(stored)) for (const key in entries) entries[key] = junk;
    await restore(stored);
    assert.equal((await user.items("free")).length, 41);
  }
});

visit("records and SGF open, and the picture exports", async (user) => {
  const open = (name) =>
    user.upload(name, readFileSync(fromRoot(`crates/game/tests/samples/records/${name}`)));
  await open("1-graph.game");
  await user.sees("task", "Old Mill to Keep");
  assert.deepEqual(await user.owners(), [["e1"], ["e2", "e4"]]);
  await user.upload("game.sgf", "(;FF[4]GM[11]SZ[3];B[b2];W[a1])");
  await user.sees("game-title", "hex:3");
  assert.deepEqual(await user.owners(), [["b2"], ["a1"]]);

  await user.click("Save");
  assert.match(String(await user.download("SVG")), /^<svg.*data-item="b2"/s);
  assert.match(String(await user.download("TikZ")), /\\begin\{tikzpicture\}/);
  const png = await user.download("PNG");
  assert.ok(String(png.subarray(1, 4)) === "PNG" && png.readUInt32BE(16) > 500 && png.length > 10_000);
});

const recent = async (user, list = "recent") => {
  await user.click("Open");
  const entries = await user.page.locator(`#${list} > *`).allTextContents();
  await user.press("Escape");
  return entries;
};

visit("what version 2 stored opens", async (user) => {
  await user.page.evaluate(
    (areas) => {
      for (const [area, entries] of Object.entries(areas)) Object.assign(window[area], entries);
    },
    JSON.parse(sample("2-storage.json")),
  );
  await user.reload();
  assert.equal(await user.text("lesson-title"), "Percolation");
  assert.match((await recent(user)).join(), /hex:2.*Maker won after 3 moves/);
  assert.match((await recent(user, "drawings")).join(), /2 vertices, 1 edge/);
});

visit("two tabs with one game lose no moves of each other's", async (user) => {
  await user.start("Hex", { columns: 4, rows: 4, people: "both" });
  await user.claim("a1");
  const newer = await Visitor.open(user.page.context(), "./");
  for (const cell of ["b1", "c1"]) await newer.claim(cell);
  await user.click("One move back");
  assert.match(
    (await recent(user)).join("|"),
    /^hex:4\d+ \w+ 2\d{3}, \d\d:\d\d · 3 movesMaker: a person; Breaker: a person$/,
  );
  await user.claim("d4");
  assert.match((await recent(user)).join("|"), /· 1 move.*\|.*· 3 moves/);
});

visit("neither another tab nor a dropped file takes a drawing away", async (user) => {
  await user.click("Your graph");
  await user.clickVertices("s", "t");
  const other = await Visitor.open(user.page.context(), "./");
  await other.click("Your graph");
  await other.clickVertices(..."stst");
  await user.clickVertices("s", "t");
  await user.reload();
  assert.equal(await user.text("editor-size"), "2 vertices, 2 edges");
  assert.match((await recent(user, "drawings")).join("|"), /2 edges\|.*3 edges$/);

  await user.drop("path.txt", "a b\nb c\n");
  await user.sees("editor-size", "3 vertices");
  await user.drop("path.txt", "a b\nb c\nc d\n");
  await user.sees("editor-size", "4 vertices");
  await user.reload();
  await user.click("Undo");
  assert.equal(await user.text("editor-size"), "2 vertices, 2 edges");
  await user.clickVertices("s", "t");
  await user.press("u");
  await user.click("Redo");
  await user.reload();
  assert.equal(await user.text("editor-size"), "2 vertices, 3 edges");
});

visit("a saved game has the moves that are shown, and opens with its own players", async (user) => {
  await user.claim("e5");
  await user.claim((await user.items("free"))[0]);
  await user.click("Undo");
  await user.click("Save");
  const saved = String(await user.download("Save the game"));
  assert.equal(saved.match(/^move /gm).length, 2);
  await user.press("Escape");

  const seats = () =>
    Promise.all(["#seat-maker", "#seat-breaker", "#level"].map((it) => user.page.inputValue(it)));
  await user.load(record("board hex:3", "move maker b2"), "hex:3");
  assert.deepEqual(
    [await user.owners(), (await seats()).slice(0, 2)],
    [
      [["b2"], []],
      ["person", "person"],
    ],
  );
  await user.load(saved, "bridgit:5");
  assert.deepEqual(await seats(), ["person", "engine", "easy"]);
});

visit("full storage loses nothing that it held, and says what it cannot keep", async (user) => {
  await user.claim("e5");
  await user.page.evaluate(() => {
    for (let size = 1 << 22; size > 8; size >>= 1) {
      try {
        localStorage[`filler ${size}`] = "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await user.start("Hex", { people: "both", columns: 3, rows: 3 });
  await user.claim("b2");
  await user.sees("notice", /no room to keep this game/);
  assert.match((await recent(user)).join("|"), /^bridgit:5[^|]*$/);
  const question = user.page.waitForEvent("dialog");
  await user.drop("other.game", record("board hex:5"));
  assert.match((await question).message(), /no room to keep your present game/);
  await (await question).dismiss();
  assert.deepEqual([await user.text("game-title"), await user.items("maker")], ["hex:3", ["b2"]]);
  await user.click("Your graph");
  await user.clickVertices("s", "t");
  await user.sees("notice", /no room to keep this drawing/);
  user.page.on("dialog", (dialog) => dialog.accept());
  await user.reload();
  assert.deepEqual(
    [await user.text("editor-size"), await user.items("maker")],
    ["2 vertices, 1 edge", ["b2"]],
  );
});
