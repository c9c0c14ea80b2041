// Fingers, keys, and things that must stay where they are.

import assert from "node:assert/strict";
import { PHONE, SITE, record, visit } from "./harness.js";

const SLOW = { columns: 9, rows: 12, "bias-maker": 1, "bias-breaker": 2, people: "both" };

visit(
  "a tap on the last cell of Hex 11 plays it",
  async (user) => {
    await user.set("seconds", "0.5");
    await user.start("Hex", { columns: 11, rows: 11, people: "both" });
    await user.tap("k11");
    assert.deepEqual(await user.items("maker"), ["k11"]);
  },
  PHONE,
);

visit(
  "neither Stop nor a long status moves the board or a button, and Escape stops from the field",
  async (user) => {
    const places = () =>
      user.page.$$eval("#board, #undo, #hint", (all) =>
        all
          .map((it) => it.getBoundingClientRect())
          .map(({ x, y, height }) => [x, Math.round(y + scrollY), height]),
      );
    await user.set("seconds", "60");
    await user.start("Triangular", SLOW, "searching");
    assert.ok(await user.page.isVisible("#stop"));
    const before = await places();
    await user.page.focus("#typed");
    await user.press("Escape");
    assert.ok(await user.page.isHidden("#stop"));
    assert.deepEqual(await places(), before);
    await user.page.$$eval("#task, #remark", (all) =>
      all.forEach((it) => (it.textContent = "long words ".repeat(40))),
    );
    assert.deepEqual(await places(), before);
    assert.ok(await user.page.$eval("#game-title", (title) => title.scrollWidth <= title.clientWidth));
  },
);

visit("after Start the board has the focus, and New game keeps its settings", async (user) => {
  await user.start("Square", { columns: 7, "bias-maker": 2, people: "both" });
  assert.equal(await user.page.locator("#board:focus").count(), 1);
  await user.claim("a1");
  assert.equal(await user.text("headline"), "Maker to move, 1 move left");
  await user.reload();
  await user.click("New game");
  await user.start(null, {});
  assert.deepEqual([await user.text("game-title"), await user.items("maker")], ["square:7x4 · bias 2,1", []]);
});

visit("an error cites no line of a record, and covers no button of the header", async (user) => {
  await user.load(record("board bridgit:3", "move maker c3"), "bridgit:3");
  await user.type("c3");
  assert.equal(await user.text("notice-text"), "Maker already has c3");
  await user.page.evaluate(() => scrollTo(0, 0));
  const [notice, header] = await Promise.all(
    ["#notice", "header"].map((it) => user.page.locator(it).boundingBox()),
  );
  assert.ok(notice.y >= header.y + header.height);
});

visit(
  "with the server down, Undo changes nothing",
  async (user) => {
    await user.claim("e5");
    const state = async () => [
      await user.owners(),
      await user.text("moves"),
      await user.page.isDisabled("#redo"),
    ];
    const before = await state();
    await user.page.route("**/api/**", (route) => route.abort());
    await user.click("Undo");
    await user.sees("notice", /does not answer/);
    assert.deepEqual(await state(), before);
    await user.page.unrouteAll();
    await user.click("Undo");
    assert.deepEqual(await user.owners(), [[], []]);
  },
  { skip: Boolean(SITE) },
);
