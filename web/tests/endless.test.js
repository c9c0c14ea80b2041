import assert from "node:assert/strict";
import { visit } from "./harness.js";

visit("the percolation game pans without end, and follows the moves", async (user) => {
  await user.start("Percolation", { "setup-level": "perfect", people: "breaker", first: "breaker" });
  assert.match(await user.text("reason"), /pairing rule/);
  const box = await user.page.locator("#board").boundingBox();
  const y = box.y + box.height / 2;
  for (let sweep = 0; sweep < 8; sweep++) await user.drag([box.x + box.width - 20, y], [box.x + 20, y]);
  await user.page.waitForSelector('#picture [data-item="x0y0--x1y0"]', { state: "detached" });
  await user.page.waitForFunction(
    ([x, y]) => {
      const shown = document.querySelector("#picture > rect").getBoundingClientRect();
      return (
        shown.left < x &&
        x < shown.right &&
        shown.top < y &&
        !document.querySelector("#picture").style.transform
      );
    },
    [box.x + box.width / 2, y],
  );
  await user.page.mouse.click(box.x + box.width / 2, y);
  await user.settle();
  assert.match(await user.text("moves"), /^1x\d\d+y.*2x\d\d+y/);

  await user.type("x-500y300--x-500y301");
  await user.page.waitForSelector('#picture .maker[data-item="x-500y300--x-499y300"]', { state: "attached" });
  await user.reload();
  assert.deepEqual(await user.items("breaker"), ["x-500y300--x-500y301"]);
  await user.click("Save");
  assert.match(String(await user.download("SVG")), /x-500y300/);
  const friend = await user.page.inputValue("#link");
  await user.page.goto(friend);
  await user.reload();
  assert.equal(await user.page.locator("#moves button").count(), 4);
});

visit("strips, balls and boxes can be started and played", async (user) => {
  for (const [family, fields, title] of [
    ["Triangular", { endless: "columns" }, "tri:infx4"],
    ["Honeycomb", { endless: "rows" }, "honeycomb:5xinf"],
    ["Ball", { lattice: "tri" }, "tri-ball:3"],
    ["Boxes", {}, "box:6x3"],
  ]) {
    await user.start(family, { people: "both", ...fields });
    assert.equal(await user.text("game-title"), title);
    await user.page.focus("#board");
    await user.press("ArrowRight", "Enter");
    assert.equal(await user.text("headline"), "Breaker to move");
  }
});

visit("in the secure game Breaker takes a wall, and a forbidden move names its condition", async (user) => {
  await user.start("Secure game", { people: "breaker", "setup-level": "perfect" });
  await user.claim("l4");
  const [wall] = await user.items("maker");
  assert.match(await user.text("keys"), /A wall.*A bracket/);
  await user.claim(wall);
  assert.deepEqual(
    (await user.owners()).map(({ length }) => length),
    [2, 2],
  );
  assert.match(await user.text("remark"), /closes a breach/);

  await user.start("Secure game", { columns: 7, rows: 2, people: "both" });
  for (const item of ["m1", "l2", "l2", "j2", "j2"]) await user.claim(item);
  assert.match(await user.text("keys"), /A double edge/);
  await user.click("Undo");
  for (const item of ["k3", "k3"]) await user.claim(item);
  await user.sees("notice", /condition 2/);
});

visit("Maker's reply in percolation names the edge that it answers", async (user) => {
  await user.page.goto("./#lesson=percolation&step=3");
  await user.sees("lesson-count", "3 of 5");
  await user.settle();
  await user.type("x2y2--x3y2");
  assert.equal(await user.text("remark"), "x2y2--x2y3 is the partner of x2y2--x3y2.");
});
