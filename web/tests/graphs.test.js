import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fromRoot, shannon, visit } from "./harness.js";

visit("an uploaded graph gets its terminals by click or by name, and is played", async (user) => {
  await user.upload("ferries.csv", readFileSync(fromRoot("examples/ferries.csv")));
  await user.sees("editor-size", "7 vertices, 10 edges");
  assert.match(await user.text("editor-notes"), /header/);
  assert.ok(await user.page.isDisabled("#editor-play"));
  await user.clickVertices("Harbour");
  await user.complete("add-targets", "light");
  await user.click("Play on this graph");
  await user.start(null, { people: "breaker", "setup-level": "perfect" });
  assert.match(await user.text("task"), /Harbour to Lighthouse/);
  await user.playOut();
  assert.equal(await user.text("headline"), "Maker wins");
});

visit("a dropped file is opened, and a bad one is refused with its line", async (user) => {
  await user.claim("e5");
  await user.drop("bad.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]");
  await user.sees("notice", /bad\.gml: line 3/);
  assert.deepEqual(await user.items("maker"), ["e5"]);
  await user.drop("good.gml", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]");
  await user.sees("editor-size", "2 vertices, 1 edge");
});

visit("each doubt about a file becomes a question with buttons", async (user) => {
  const file = Buffer.from("way,p,q\n500,s,Z\xFCrich\n600,z\xFCrich,t\n700,s,t\n500,s,500\n", "latin1");
  await user.upload("ways.csv", file);
  await user.sees("doubt", /Which encoding.*ways\.csv: Line 2/s);
  await user.click("Western European (windows-1252)");
  await user.sees("doubt", /Which columns/);
  await user.page.selectOption("#doubt-first", "2");
  await user.page.selectOption("#doubt-second", "3");
  await user.click("Use this");
  await user.sees("doubt", /"zürich" may be a vertex of its own, or "Zürich"/);
  await user.click("Yes, take every name as it is written");
  await user.sees("editor-size", "5 vertices, 4 edges");

  await user.upload("other.csv", "van,naar\ns,t\n");
  await user.sees("doubt", /other\.csv/);
  await user.press("Escape");
  assert.ok(await user.page.isHidden("#doubt"));
  assert.equal(await user.text("editor-size"), "5 vertices, 4 edges");
  await user.upload("again.csv", "van,naar\ns,t\n");
  await user.click("No, pass over it");
  await user.sees("editor-size", "2 vertices, 1 edge");
});

visit("labels are the names, and those that repeat are shown with their ids", async (user) => {
  const sample = (name) => readFileSync(fromRoot(`crates/game/tests/samples/${name}`));
  const pick = (name) => user.complete("find", name);
  await user.upload("relays.gml", sample("graphs/same_label.gml"));
  await user.sees("sketch-names", /Relay \(id 1\)/);
  await pick("Relay (id 2)");
  assert.equal(await user.text("sources"), "Relay (id 2)");

  await user.upload("numbers.gml", sample("graphs-3/labels_from_one.gml"));
  await user.page.waitForSelector("#sources:empty", { state: "attached" });
  await pick("1");
  await pick("3");
  await user.click("Play on this graph");
  await user.start(null, { people: "both" });
  assert.match(await user.text("task"), /1 to 3/);
  await user.page.fill("#typed", "1--2");
  await user.page.press("#typed", "Enter");
  await user.settle();
  assert.deepEqual(await user.items("maker"), ["e1"]);
});

visit("a graph is drawn, edited and played with the mouse", async (user) => {
  await user.click("Your graph");
  const [[left, y], [right]] = [await user.placeOfVertex("s"), await user.placeOfVertex("t")];
  const x = (left + right) / 2;
  for (const offset of [-0.3, 0.3, 0]) await user.page.mouse.click(x, y + offset * (right - left));
  await user.clickVertices(..."sasbatbtabsc", "s", "t");
  assert.equal(await user.text("editor-size"), "5 vertices, 7 edges");
  await user.pick("Erase");
  await user.clickVertices("c");
  const [, level] = await user.placeOfVertex("s");
  await user.page.mouse.click((left + x) / 2, level);
  assert.equal(await user.text("editor-size"), "4 vertices, 5 edges");
  await user.clickVertices("a");
  await user.click("Undo");

  const from = await user.placeOfVertex("a");
  await user.drag(from, [x + 100, from[1]]);
  assert.ok((await user.placeOfVertex("a"))[0] > x + 70);

  await user.reload();
  const answer = JSON.parse(shannon(["solve", "-", "--json"], await user.download("Save as JSON")));
  assert.deepEqual([answer.outcome, answer.vertices, answer.edges], ["first", 4, 5]);
  await user.click("Play on this graph");
  await user.start(null, { claim: "vertices", people: "both" });
  await user.claim("a");
  assert.equal(await user.text("headline"), "Maker wins");
});

visit("a graph is drawn with the keyboard", async (user) => {
  await user.click("Your graph");
  await user.page.focus("#canvas");
  await user.press(
    "ArrowUp",
    "Enter",
    "Enter",
    "PageDown",
    "Enter",
    "PageDown",
    "Enter",
    "PageDown",
    "Enter",
  );
  await user.press("ArrowUp", "ArrowUp", "Enter", "Delete");
  const { edges, nodes } = JSON.parse(await user.download("Save as JSON"));
  assert.deepEqual([nodes.length, edges.map(({ source, target }) => source + target)], [3, ["as", "ta"]]);
});

visit("labels stay text", async (user) => {
  const labels = ["<script>alert(1)</script>", '<img src=x onerror="alert(1)">', "\\input{x}"];
  const nodes = labels.map((label, id) => ({ id, label }));
  const edges = [
    { source: 0, target: 2, key: "<b>" },
    { source: 2, target: 1, key: "</svg>" },
  ];
  await user.upload("odd.json", JSON.stringify({ graph: { sources: [0], targets: [1] }, nodes, edges }));
  await user.sees("sources", labels[0]);
  await user.click("Play on this graph");
  await user.start(null, {});
  assert.ok((await user.text("task")).includes(`${labels[0]} to ${labels[1]}`));
  await user.claim("<b>");
  await user.sees("moves", "</svg>");
  await user.sees("tags", "\\input{x}");
  assert.equal(await user.page.locator("main :is(script, img, b)").count(), 0);
  await user.click("Save");
  assert.ok(!String(await user.download("SVG")).includes("<script"));
  assert.ok(!String(await user.download("TikZ")).includes("\\input{x}"));
});

visit("the editor keeps vertices, edges and names apart", async (user) => {
  await user.click("Your graph");
  const [[left, y], [right]] = [await user.placeOfVertex("s"), await user.placeOfVertex("t")];
  await user.page.mouse.click((left + right) / 2, y);
  await user.clickVertices("s", "t");
  const middle = await user.page.$eval(
    "#sketch path",
    (path) => path.getPointAtLength(path.getTotalLength() / 2).y,
  );
  assert.ok(Math.abs(middle) > 15);

  await user.drag(await user.placeOfVertex("a"), await user.placeOfVertex("t"));
  assert.ok((await user.placeOfVertex("a"))[0] < right - 15);
  await user.clickVertices("a");
  await user.complete("vertex-name", "t");
  await user.sees("notice", /Another vertex is called “t”/);
  await user.complete("vertex-name", "Mill");
  await user.sees("sketch-names", "Mill");
  await user.clickVertices("s");
  assert.equal(await user.text("editor-size"), "3 vertices, 1 edge");
});

/** A grid of towns, too large to read at once, with diagonals in one corner. Ids are numbers, and one label is too. */
function network() {
  const at = (x, y) => 40 * y + x;
  const places = Array.from({ length: 800 }, (_, id) => ({ id, x: id % 40, y: Math.floor(id / 40) }));
  const labels = { 0: "Zürich", 42: "Basel", 300: "Newport", 700: "Newport", 500: "7" };
  const edges = places.flatMap(({ x, y }) => {
    const ends = [
      x < 39 && at(x + 1, y),
      y < 19 && (x < 3 || x % 4 === 0) && at(x, y + 1),
      x < 2 && y < 2 && at(x + 1, y + 1),
    ];
    return ends.filter(Boolean).map((target) => ({ source: at(x, y), target }));
  });
  const nodes = places.map((place) => ({ ...place, label: labels[place.id] ?? `Town ${place.id}` }));
  return JSON.stringify({ nodes, edges });
}

visit("terminals are picked with completion, and cleared", async (user) => {
  await user.upload("towns.json", network());
  await user.sees("editor-size", "800 vertices");
  await user.complete("add-sources", "zur");
  await user.complete("add-sources", "7");
  assert.deepEqual(await user.page.locator("#sources button").allTextContents(), ["Zürich", "7 (id 500)"]);
  await user.click("Remove 7 (id 500)");
  assert.equal(await user.text("sources"), "Zürich");

  for (const [typed, offered] of [
    ["Bsael", /^Basel/],
    ["newport", /^Newport \(id 300\)next to Town.*Newport \(id 700\)/],
  ]) {
    await user.complete("add-targets", typed);
    assert.match(await user.text("add-targets-list"), offered);
    assert.equal(await user.text("targets"), "");
  }
  await user.press("ArrowDown", "ArrowDown", "Enter");
  assert.equal(await user.text("targets"), "Newport (id 700)");
});

visit(
  "a large network opens on its terminals, with names that keep their size and do not overlap",
  async (user) => {
    const zoom = () => user.page.$eval("#picture", (picture) => picture.viewBox.baseVal.width);
    const names = async () => {
      await user.page.waitForFunction(() => !document.querySelector("#marks").style.transform);
      const boxes = await user.page.$$eval("#tags text", (all) =>
        all.map((it) => ({ text: it.textContent, ...it.getBoundingClientRect().toJSON() })),
      );
      const meet = (a, b) =>
        a !== b &&
        a.left < b.right - 3 &&
        b.left < a.right - 3 &&
        a.top < b.bottom - 3 &&
        b.top < a.bottom - 3;
      assert.ok(boxes.every((a) => a.height > 11 && a.height < 26 && !boxes.some((b) => meet(a, b))));
      return boxes.map(({ text }) => text);
    };
    await user.upload("towns.json", network());
    await user.sees("editor-size", "800 vertices");
    await user.complete("add-sources", "Zürich");
    await user.complete("add-targets", "Basel");
    await user.click("Play on this graph");
    await user.start(null, { people: "both" });
    const [first, close] = [await names(), await zoom()];
    assert.deepEqual(first.slice(0, 2), ["Zürich", "Basel"]);
    assert.ok(first.length > 4 && !first.includes("e1"));

    await user.click("Zoom out");
    await names();
    const chosen = await zoom();
    await user.set("labels", "names");
    assert.ok((await names()).some((name) => /^e\d/.test(name)));
    assert.equal(await zoom(), chosen);
    await user.click("Show the whole board");
    assert.ok((await names()).includes("Basel") && (await zoom()) > 1.3 * close);
    await user.click("New game");
    await user.start(null, {});
    assert.equal(await zoom(), close);
  },
);
