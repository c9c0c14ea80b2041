import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fromRoot, shannon, visit } from "./harness.js";

async function placeOfVertex(user, id) {
  const box = await user.page
    .locator(`#sketch [data-vertex="${id}"] > :is(rect, circle)`)
    .last()
    .boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function clickVertices(user, ...ids) {
  for (const id of ids) await user.page.mouse.click(...(await placeOfVertex(user, id)));
}

visit("an uploaded graph gets its terminals by click or by name, and is played", async (user) => {
  await user.upload("ferries.csv", readFileSync(fromRoot("examples/ferries.csv")));
  await user.sees("editor-size", "7 vertices, 10 edges");
  assert.match(await user.text("editor-notes"), /header/);
  assert.ok(await user.page.isDisabled("#editor-play"));
  await clickVertices(user, "Harbour");
  await user.page.fill("#find", "lighthouse");
  await user.click("Pick");
  await user.click("Play on this graph");
  await user.start(null, { people: "breaker" });
  assert.match(await user.text("task"), /Harbour to Lighthouse/);
  await user.playOut();
  assert.equal(await user.text("headline"), "Maker wins");
});

visit("a dropped file is opened, and a bad one is refused with its line", async (user) => {
  const drop = async (name, text) => {
    const dataTransfer = await user.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await user.page.dispatchEvent("#board", "drop", { dataTransfer });
  };
  await user.claim("e5");
  await drop("bad.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]");
  await user.sees("notice", /bad\.gml: line 3/);
  assert.deepEqual(await user.items("maker"), ["e5"]);
  await drop("good.gml", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]");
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
  const pick = async (name) => {
    await user.page.fill("#find", name);
    await user.click("Pick");
  };
  await user.upload("relays.gml", sample("graphs/same_label.gml"));
  await user.sees("sketch", /Relay \(id 1\)/);
  await pick("Relay (id 2)");
  assert.equal(await user.text("sources"), "Relay (id 2)");

  await user.upload("numbers.gml", sample("graphs-3/labels_from_one.gml"));
  await user.sees("sources", "none yet");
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
  const [[left, y], [right]] = [await placeOfVertex(user, "s"), await placeOfVertex(user, "t")];
  const x = (left + right) / 2;
  for (const offset of [-120, 120, 0]) await user.page.mouse.click(x, y + offset);
  await clickVertices(user, ..."sasbatbtabsc", "s", "t");
  assert.equal(await user.text("editor-size"), "5 vertices, 7 edges");
  await user.pick("Erase");
  await clickVertices(user, "c");
  await user.page.mouse.click((left + x) / 2, y);
  assert.equal(await user.text("editor-size"), "4 vertices, 5 edges");
  await clickVertices(user, "a");
  await user.click("Undo");

  await user.page.mouse.move(...(await placeOfVertex(user, "a")));
  await user.page.mouse.down();
  await user.page.mouse.move(x + 100, y - 150, { steps: 3 });
  await user.page.mouse.up();
  assert.ok((await placeOfVertex(user, "a"))[0] > x + 70);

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
  await user.sees("picture", "\\input{x}");
  assert.equal(await user.page.locator("main :is(script, img, b)").count(), 0);
  await user.click("Save");
  assert.ok(!String(await user.download("SVG")).includes("<script"));
  assert.ok(!String(await user.download("TikZ")).includes("\\input{x}"));
});
