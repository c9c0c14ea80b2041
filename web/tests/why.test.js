import assert from "node:assert/strict";
import { visit } from "./harness.js";

const picture = (user) => user.page.$eval("#picture", (svg) => new XMLSerializer().serializeToString(svg));

visit("each reason changes the picture, and the engine answers by the one that is shown", async (user) => {
  await user.pick("Pairs");
  await user.start("Bridg-it", { people: "breaker" });
  assert.deepEqual(await user.items("maker"), ["a1"]);
  await user.claim("e5");
  assert.equal(await user.text("remark"), "e3 is the partner of e5.");

  const pictures = new Set();
  for (const why of ["Trees", "Winning moves", "Off", "Pairs"]) {
    if (why === "Winning moves") await user.click("To the start");
    await user.pick(why);
    pictures.add(await picture(user));
  }
  assert.equal(pictures.size, 4);
  assert.ok(await user.page.getByRole("radio", { name: "Brackets" }).isDisabled());
});

for (const [lesson, steps, item, sentence] of [
  ["Two trees", 5, "e7", /e7 cut one tree in two/],
  ["Gross's pairing", 4, "e5", /is the partner of e5/],
  ["The bracket strategy", 5, "d4", /closes a breach/],
]) {
  visit(`the lesson "${lesson}" can be followed to its end`, async (user) => {
    await user.click("Lessons");
    await user.page.getByRole("button", { name: lesson }).click();
    await user.settle();
    while (!(await user.text("lesson-task"))) await user.click("Next");
    assert.equal(await user.page.locator("#lesson-task.done").count(), 0);
    await user.claim(item);
    assert.match(await user.text("remark"), sentence);
    await user.reload();
    assert.equal(await user.page.locator("#lesson-task.done").count(), 1);
    await user.playOut();
    assert.equal(await user.text("headline"), "Maker wins");

    while ((await user.text("lesson-next")) === "Next") {
      await user.click("Next");
      assert.equal(await user.text("verdict"), "Maker wins with best play");
      assert.ok(await user.page.isVisible("#keys ul:not([hidden])"));
    }
    assert.equal(await user.text("lesson-count"), `${steps} of ${steps}`);
    await user.click("Finish");
    assert.ok(await user.page.isHidden("#lesson"));
  });
}

visit("a picture that was redrawn move by move equals one that is drawn afresh", async (user) => {
  const shapes = async () => (await picture(user)).replace(/^<svg[^>]*>/, "").replaceAll("\n", "");
  await user.start("Triangular", { people: "both" });
  await user.page.click("#display summary");
  await user.page.selectOption("#labels", "numbers");
  for (const why of ["Brackets", "Trees", "Winning moves"]) {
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
  });
  await user.pick("Trees");
  assert.equal(await user.text("verdict"), "Breaker wins with best play");
  assert.match(await user.text("reason"), /^3 forests hold every way across/);
  assert.ok((await user.page.locator("#picture .s-three").count()) > 0);
  await user.claim("e5");
  assert.match(await user.text("remark"), /in one of 3 forests/);
});
