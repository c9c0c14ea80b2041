import assert from "node:assert/strict";
import { record, sample, visit } from "./harness.js";
import { Visitor } from "./visitor.js";

const outcome = (user) => user.page.getAttribute("#lesson", "data-outcome");

for (const [lesson, steps, item] of [
  ["Two trees", 5, "e7"],
  ["Gross's pairing", 4, "e5"],
  ["The bracket strategy", 5, "h4"],
]) {
  visit(`a task of "${lesson}" is ticked once it is done, and the lesson ends`, async (user) => {
    await user.lesson(lesson);
    while (!(await user.text("lesson-task"))) await user.click("Next");
    assert.equal(await outcome(user), "open");
    await user.claim(item);
    assert.match(
      await user.text("remark"),
      /e7 \(.*\) cut one tree in two|is the partner of e5|closes a breach/,
    );
    await user.reload();
    assert.equal(await outcome(user), "done");

    while ((await user.text("lesson-next")) === "Next") {
      await user.click("Next");
      assert.deepEqual(
        [await user.text("verdict"), await outcome(user)],
        ["Maker wins with best play", "open"],
      );
      assert.notEqual(await user.text("keys"), "");
    }
    assert.equal(await user.text("lesson-count"), `${steps} of ${steps}`);
    await user.click("Finish");
    assert.ok(await user.page.isHidden("#lesson"));
  });
}

visit("a wrong move gets a nudge, and the next step has the position that it describes", async (user) => {
  await user.lesson("The bracket strategy");
  await user.claim("a1");
  assert.deepEqual(
    [await outcome(user), await user.text("lesson-comment")],
    ["missed", "With a1, your component touches a shore."],
  );
  await user.click("Try again");
  assert.deepEqual([await outcome(user), await user.owners()], ["open", [[], []]]);
  await user.claim("a1");
  await user.click("Next");
  assert.match(await user.text("keys"), /A wall.*A bracket/);
  assert.ok(await user.page.isDisabled("#undo"));

  await user.page.goto("./#lesson=pairs&step=4");
  await user.sees("lesson-count", "4 of 4");
  await user.claim("e5");
  assert.match(await user.text("lesson-comment"), /needed a1, not e5/);
});

visit("the edge that mends a tree has the colour of the other", async (user) => {
  await user.page.goto("./#lesson=trees&step=4");
  await user.sees("remark", /cuts one tree in two/);
  const colours = await user.page.$$eval("#picture .overlay > *", (shapes) =>
    shapes.slice(-2).map((it) => it.classList[0]),
  );
  assert.match(colours.join(), /^s-maker-soft,s-(one|two)$/);
});

visit("the lessons on bias and percolation are played, and shared by link", async (user) => {
  await user.lesson("Bias");
  for (const item of ["a1", "c1", "e1", "g1"]) await user.claim(item);
  assert.deepEqual([await outcome(user), await user.text("headline")], ["done", "You win!"]);

  await user.lesson("Percolation");
  for (const item of ["x0y0--x1y0", "x0y0--x0y1", "x-1y0--x0y0", "x0y-1--x0y0"]) await user.claim(item);
  assert.deepEqual(
    [await outcome(user), await user.text("task")],
    ["done", "Breaker has enclosed the origin."],
  );
  await user.click("Next");
  const pupil = await Visitor.open(user.page.context(), await user.link());
  assert.deepEqual(
    [await pupil.text("lesson-title"), await pupil.text("lesson-count")],
    ["Percolation", "2 of 5"],
  );
  await pupil.page.goto("./#lesson=chess");
  await pupil.sees("notice", /names no lesson/);
});

visit("a won position is shared as a puzzle, which hides its answer and judges the move", async (user) => {
  await user.pick("Winning moves");
  await user.load(record("board bridgit:3", "move maker a1", "move breaker c3"), "bridgit:3");
  const pupil = await Visitor.open(user.page.context(), await user.link("A puzzle"));
  assert.equal(await pupil.text("lesson-task"), "Find a winning move for Maker.");
  assert.doesNotMatch(await pupil.page.innerText("#game"), /wins/i);
  assert.ok(
    (await pupil.page.isDisabled("#hint")) && (await pupil.page.locator("#picture .f-glow").count()) === 0,
  );
  await pupil.claim("a5");
  assert.equal(await pupil.text("lesson-comment"), "a5 does not win.");
  await pupil.click("Try again");
  await pupil.claim("c1");
  assert.equal(await pupil.text("lesson-comment"), "That move wins.");
  await pupil.click("Play on");
  assert.equal((await pupil.items("breaker")).length, 2);

  await user.press("Escape");
  await user.click("One move back");
  assert.equal(await user.link("A puzzle"), "");
  await user.page.goto(`./${sample("2-link.txt").trim()}`);
  await user.sees("lesson-task", "Find a winning move for Maker.");
});

visit(
  "on a phone's side, a lesson's task and its board are in sight together",
  async (user) => {
    await user.lesson("The bracket strategy");
    await user.click("Next");
    await user.press("h");
    await user.claim((await user.text("remark")).match(/Hint: (\w+) does what is asked/)[1]);
    assert.equal(await outcome(user), "done");
    for (const id of ["#board", "#lesson-task"]) {
      const { y, height } = await user.page.locator(id).boundingBox();
      assert.ok(y >= 0 && y + height <= 390, id);
    }
  },
  { viewport: { width: 844, height: 390 } },
);
