import assert from "node:assert/strict";
import { record, visit } from "./harness.js";

const picture = (user) => user.page.$eval("#picture", (svg) => new XMLSerializer().serializeToString(svg));

visit("each reason changes the picture, and the engine answers by the one that is shown", async (user) => {
  await user.pick("Pairs");
  await user.start("Bridg-it", { people: "breaker", "setup-level": "perfect" });
  assert.deepEqual(await user.items("maker"), ["a1"]);
  await user.claim("e5");
  assert.equal(await user.text("remark"), "e3 is the partner of e5.");

  const pictures = new Set();
  for (const why of ["Trees and forests", "Winning moves", "Off", "Pairs"]) {
    if (why === "Winning moves") await user.click("To the start");
    await user.pick(why);
    pictures.add(await picture(user));
  }
  assert.equal(pictures.size, 4);
});

visit("a picture that was redrawn move by move equals one that is drawn afresh", async (user) => {
  const shapes = async () => (await picture(user)).replace(/^<svg[^>]*>/, "").replaceAll("\n", "");
  await user.start("Triangular", { people: "both" });
  await user.set("labels", "numbers");
  for (const why of ["Brackets", "Trees and forests", "Winning moves"]) {
    await user.pick(why);
    for (const index of [20, 7, 30]) await user.claim((await user.items("free"))[index]);
    await user.click("Undo");
    const redrawn = await shapes();
    await user.reload();
    assert.equal(redrawn, await shapes());
  }
});

visit("with two cuts a turn, three forests show why Breaker wins", async (user) => {
  await user.start("Triangular", {
    columns: 8,
    rows: 6,
    "bias-maker": 1,
    "bias-breaker": 2,
    people: "maker",
    "setup-level": "perfect",
  });
  await user.pick("Trees and forests");
  assert.equal(await user.text("verdict"), "Breaker wins with best play");
  assert.match(await user.text("reason"), /^3 forests hold every way across/);
  assert.ok((await user.page.locator("#picture .s-three").count()) > 0);
  assert.match(await user.text("keys"), /part of a terminal.*Another part.*Forest 3 of 3/);
  await user.claim("e5");
  assert.match(await user.text("remark"), /in one of 3 forests/);
});

visit("a breach is blamed on the move that opens it, at every move of a turn", async (user) => {
  await user.pick("Brackets");
  const moves = ["breaker c3", "maker d6", "breaker g7", "maker b4"].map((move) => `move ${move}`);
  const seats = "# Maker: a person; Breaker: the perfect engine";
  const breaches = () => user.page.locator("#picture .labels .s-ink").count();
  for (const lines of [
    ["board tri:6x4", ...moves],
    ["board tri:7x4", "bias 2,2", "first breaker"],
  ]) {
    await user.load(record(seats, ...lines), lines[0].slice(6));
    const end = await user.page.locator("#moves button").count();
    for (let at = end; at > lines.filter((line) => line.startsWith("move")).length; at--) {
      const [remark, after] = [(await user.text("remark")).split(". ").at(-1), await breaches()];
      await user.click("One move back");
      assert.equal(/opens a breach/.test(remark), after > (await breaches()), remark);
      assert.ok(!/can close it/.test(remark) || after === 1, remark);
    }
  }
});

visit("a proven win stays within the loser's turn, and a search says that its time ran out", async (user) => {
  await user.set("seconds", "0.5");
  await user.load(record("board tri:9x4", "bias 3,3", "move breaker p4"), "tri:9x4");
  assert.equal(await user.text("verdict"), "Maker wins with best play");
  assert.match(await user.text("reason"), /^By the bracket strategy/);
  await user.load(record("board tri:12x12", "bias 2,3"), "tri:12x12");
  assert.match(await user.text("reason"), /ran out of time after 0.5 s/);
});

visit("the loser of a saved game is not told that she wins", async (user) => {
  await user.start("Bridg-it", { columns: 3, "bias-breaker": 3, "setup-level": "perfect" });
  await user.playOut();
  await user.click("Save");
  const saved = String(await user.download("Save the game"));
  await user.press("Escape");
  for (const text of [saved, saved.replace(/#.*\n/, "")]) {
    await user.load(record("board hex:2"), "hex:2");
    await user.load(text, "bridgit:3");
    assert.equal(await user.text("headline"), "Breaker wins");
  }
});

visit("a win by one edge is explained by that edge", async (user) => {
  await user.pick("Trees and forests");
  await user.load(record("board box:1x1"), "box:1x1");
  const nodes = [..."sat"].map((id) => ({ id }));
  const edges = ["st", "sa", "at"].map(([source, target]) => ({ source, target }));
  await user.upload("one.game", `shannon-record 1\ngraph\n${JSON.stringify({ nodes, edges })}`);
  await user.sees("game-title", "Your graph");
  assert.match(await user.text("reason"), /within this turn: taking e1/);
  assert.equal(await user.text("keys"), "Maker takes this now");
});

visit("a newcomer meets an easy engine and plain words", async (user) => {
  assert.equal(await user.text("game-title"), "bridgit:5 · easy");
  await user.click("Hint");
  assert.doesNotMatch(await user.text("remark"), /tree/);
  for (const term of ["Swap", "Bias", "Response", "?"])
    assert.ok((await user.page.locator(".terms dt").allTextContents()).includes(term));

  await user.load(record("board hex:4", "rule swap", "move maker a1", "move breaker swap-pieces"), "hex:4");
  assert.doesNotMatch(await user.page.innerText("#game"), /swap-pieces|vertices/);
  assert.match(await user.text("reason"), /cells/);
  await user.load(record("board tri:9x4", "bias 3,3"), "tri:9x4");
  assert.doesNotMatch(await user.text("reason"), /Wallwork/);
});

visit("a strategy that does not hold says why, and so does a position with no winning move", async (user) => {
  await user.load(record("board bridgit:4", "move maker c3", "move breaker a1"), "bridgit:4");
  await user.pick("Pairs");
  assert.match(await user.text("keys"), /does not apply here: the corner a1/);
  await user.click("One move back");
  await user.pick("Winning moves");
  assert.equal(await user.text("keys"), "Breaker has no winning move.");
});

visit("a carrier is shown for the side that wins", async (user) => {
  await user.load(record("board hex:4", "move maker a1"), "hex:4");
  const plain = await picture(user);
  await user.pick("Carrier");
  assert.match(await user.text("keys"), /The carrier: Breaker wins without the rest/);
  assert.notEqual(await picture(user), plain);
});
