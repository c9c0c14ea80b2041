import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fromRoot, visit } from "./harness.js";

async function openCables(user) {
  await user.upload("cables.gml", readFileSync(fromRoot("examples/cables.gml")));
  await user.sees("editor-size", "9 vertices, 13 edges");
}

const offer = (user, text) =>
  user.page.setInputFiles("#candidates", {
    name: "offers.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(text),
  });

visit("a whole network shows its weak spot, its blocks and the links to add", async (user) => {
  await openCables(user);
  await user.click("Join all vertices");
  await user.click("Play on this graph");
  await user.start(null, { people: "both" });
  assert.match(await user.text("task"), /all 9 vertices/);
  assert.match(await user.text("reason"), /weak spot.*Visby/);
  await user.pick("Clumps and blocks");
  assert.match(await user.text("keys"), /A clump.*A block/);
  assert.ok((await user.page.locator("#picture [class^=s-tint]").count()) > 1);
  await user.pick("Links to add");
  assert.match(await user.text("keys"), /With 3 more links, \d+ km/);
});

visit("links are added to the drawing, and Maker then wins whoever starts", async (user) => {
  await openCables(user);
  await offer(user, "source,target,cost\nVisby,Rigga,1\n");
  await user.sees("notice", /offers\.csv: line 2.*Riga/);
  await offer(user, "source,target,cost\nVisby,Riga,1\n");
  await user.sees("reinforced", /do not suffice/);
  await offer(user, readFileSync(fromRoot("examples/offers.csv")));
  await user.sees("reinforced", /at a cost of/);
  await user.click("Undo");
  await user.click("Add links");
  await user.sees("editor-size", "9 vertices, 16 edges");
  for (const site of ["Visby", "Riga", "Oslo"]) await user.complete("add-connect", site);
  await user.click("Play on this graph");
  await user.start(null, { people: "breaker", first: "breaker", "setup-level": "perfect" });
  assert.match(await user.text("task"), /Oslo, Riga and Visby/);
  await user.pick("Critical edges");
  assert.match(await user.text("keys"), /Maker wins whoever starts, and \d+ edges are critical/);
  await user.playOut();
  assert.equal(await user.text("headline"), "Maker wins");
});
