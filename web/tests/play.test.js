import assert from "node:assert/strict";
import { PHONE, record, shannon, visit } from "./harness.js";

visit("the page opens on Bridg-it, where hints win a whole game", async (user) => {
  assert.equal(await user.text("headline"), "Your move");
  assert.equal(await user.text("verdict"), "Maker wins with best play");
  assert.equal((await user.items("free")).length, 41);
  while (!(await user.isOver())) {
    await user.click("Hint");
    await user.page.locator("#board").scrollIntoViewIfNeeded();
    const hint = await user.page.locator("#hint-ring").boundingBox();
    await user.page.mouse.click(hint.x + hint.width / 2, hint.y + hint.height / 2);
    await user.settle();
  }
  assert.equal(await user.text("headline"), "You win!");

  await user.click("Save");
  const review = JSON.parse(shannon(["review", "-", "--json"], await user.download("Save the game")));
  assert.deepEqual([review.winner, review.blunders], ["maker", { maker: 0, breaker: 0 }]);
  assert.equal(review.moves.length, await user.page.locator("#moves button").count());
});

visit("a mistake turns the verdict, and undo, redo and the list step through it", async (user) => {
  const seats = "# Maker: a person; Breaker: the perfect engine";
  await user.load(record(seats, "board bridgit:3", "given maker a1", "given breaker c3"), "bridgit:3");
  await user.claim("a5");
  assert.equal(await user.text("verdict"), "Breaker wins with best play");
  assert.match(await user.text("remark"), /^a5 threw the win away/);
  const replies = await user.items("breaker");
  assert.equal(replies.length, 2);

  await user.claim("c3");
  assert.deepEqual(await user.items("maker"), ["a1", "a5"]);
  await user.click("Undo");
  assert.equal((await user.items("free")).length, 11);
  await user.click("Redo");
  assert.deepEqual(await user.items("breaker"), replies);
  await user.click("1. Maker: a5, a mistake");
  assert.deepEqual([await user.items("maker"), await user.items("breaker")], [["a1", "a5"], ["c3"]]);
  await user.click("Let the engine move");
  assert.equal((await user.items("breaker")).length, 2);

  await user.click("To the start");
  await user.claim("e3");
  assert.equal(await user.page.locator("#moves button").count(), 2);
  assert.equal(await user.text("verdict"), "Maker wins with best play");
});

visit("a game can be played by the keyboard alone", async (user) => {
  while (!(await user.page.locator("#board:focus").count())) await user.press("Tab");
  assert.equal(await user.text("cursor-name"), "e5: free");
  await user.press("ArrowRight");
  assert.match(await user.text("cursor-name"), /^f[46]/);
  await user.press("ArrowRight", "Enter");
  assert.deepEqual(await user.items("maker"), ["g5"]);
  assert.equal(await user.text("cursor-name"), "g5: Maker's");
  await user.press("u");
  assert.deepEqual(await user.items("maker"), []);
  await user.press("r");
  await user.press("h");
  assert.match(await user.text("remark"), /^Hint/);
  while (!(await user.isOver())) await user.press("PageDown", "Space");
  assert.match(await user.text("verdict"), /has won/);
});

visit("typed moves are checked by the engine", async (user) => {
  await user.page.fill("#typed", "z99");
  await user.press("Enter");
  await user.sees("notice", /no edge "z99"/);
  await user.page.fill("#typed", "x1y1--x2y1");
  await user.press("Enter");
  assert.deepEqual(await user.items("maker"), ["a1"]);
  assert.equal(await user.page.getByRole("button", { name: "1. Maker: a1" }).count(), 1);
});

visit("every family can be played, with its bias and either side", async (user) => {
  for (const family of ["Square", "Triangular", "Triangular, tips", "Honeycomb", "Hex"]) {
    const fields = { columns: 5, rows: 5, "bias-maker": 2, "bias-breaker": 1, people: "both" };
    await user.start(family, fields);
    for (let move = 0; move < 3; move++) await user.claim((await user.items("free"))[0]);
    assert.deepEqual([(await user.items("maker")).length, (await user.items("breaker")).length], [2, 1]);
    assert.equal(await user.text("headline"), "Maker to move, 2 moves left");
  }
  await user.start("Bridg-it", { columns: 3, "bias-maker": 1, people: "none", "setup-level": "perfect" });
  assert.equal(await user.text("headline"), "Maker wins");
});

visit("a swap and a pass are offered where the rules allow them", async (user) => {
  await user.start("Hex", { columns: 4, rows: 4, "swap-rule": true, people: "both" });
  assert.ok(await user.page.isHidden("#swap"));
  await user.claim("c2");
  await user.click("Swap");
  assert.deepEqual([await user.items("maker"), await user.items("breaker")], [[], ["b3"]]);

  await user.start("Triangular", { "bias-breaker": 3, first: "breaker", response: 1, people: "breaker" });
  assert.ok(await user.page.isHidden("#pass"));
  await user.claim("d4");
  await user.click("Pass");
  assert.equal((await user.items("maker")).length, 1);
});

visit("a typed pass is listed, and a second one cancels it", async (user) => {
  const type = async (name) => {
    await user.page.fill("#typed", name);
    await user.press("Enter");
    return user.page.locator("#moves button").allTextContents();
  };
  await user.start("Hex", { columns: 4, rows: 4, people: "both" });
  await user.claim("a1");
  assert.match((await type("Pass"))[1], /^2pass/);
  assert.equal((await type("pass")).length, 1);
  assert.match((await type("b2"))[1], /^2b2/);
  assert.deepEqual(await user.items("breaker"), ["b2"]);
});

visit("a slow search leaves the page alive, and can be stopped", async (user) => {
  await user.set("seconds", "60");
  const game = {
    columns: 9,
    rows: 12,
    "bias-maker": 1,
    "bias-breaker": 2,
    people: "maker",
    "setup-level": "perfect",
  };
  await user.start("Triangular", game, "searching");
  await user.page.mouse.click(...(await user.placeOf("a1")));
  await user.settle("thinking");
  assert.deepEqual(await user.items("maker"), ["a1"]);
  await user.click("Stop");
  assert.deepEqual([await user.text("verdict"), await user.items("breaker")], ["Undecided", []]);
  await user.set("seconds", "0.5");
  assert.equal((await user.items("breaker")).length, 2);
});

visit("a move on bridgit:50 replaces only a few shapes, and a larger board is refused", async (user) => {
  await user.start("Bridg-it", { columns: 50 });
  await user.page.$eval("#picture", (picture) => {
    window.added = 0;
    const count = (changes) => changes.forEach((change) => (window.added += change.addedNodes.length));
    new MutationObserver(count).observe(picture, { childList: true, subtree: true });
    window.far = picture.querySelector("[data-item=a1]");
  });
  await user.click("Zoom in");
  await user.page.waitForFunction(() => !document.querySelector("#picture").style.transform);
  await user.claim("aw49");
  assert.deepEqual(await user.items("maker"), ["aw49"]);
  assert.ok(await user.page.evaluate(() => window.added < 20 && window.far.isConnected));

  await user.click("New game");
  await user.page.fill("#columns", "3000");
  await user.sees("setup-error", /too many edges: the limit is 20000/);
});

visit(
  "on a phone a tap plays, nothing overflows, and the dark theme can be left",
  async (user) => {
    const overflow = () => user.page.evaluate(() => document.documentElement.scrollWidth - 360);
    await user.page.touchscreen.tap(...(await user.placeOf("e5")));
    await user.sees("moves", "e5");
    assert.equal(await overflow(), 0);
    await user.click("Your graph");
    assert.equal(await overflow(), 0);

    const paper = () => user.page.$eval("#picture .f-paper", (paper) => getComputedStyle(paper).fill);
    assert.notEqual(await paper(), "rgb(255, 255, 255)");
    await user.click("Light or dark");
    assert.equal(await paper(), "rgb(255, 255, 255)");
  },
  { ...PHONE, viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
