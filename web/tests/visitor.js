// What a person can do on the page, and see of it.

import { readFileSync } from "node:fs";

export class Visitor {
  static async open(context, url) {
    const visitor = new Visitor();
    visitor.page = await context.newPage();
    await visitor.page.goto(url);
    await visitor.settle();
    return visitor;
  }

  settle(activity = "idle") {
    return this.page.waitForSelector(`#game[data-activity=${activity}]`, { state: "attached" });
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async pick(name) {
    await this.page.getByRole("radio", { name, exact: true }).check();
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  async sees(id, pattern) {
    await this.page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
  }

  /** The names of the items in a state: free, maker or breaker. */
  items(state) {
    return this.page.$$eval(`#picture [data-item].${state}`, (all) => all.map((item) => item.dataset.item));
  }

  /** Where an item is on the screen. More of an endless board may be drawn at any time, so it is found and measured in one step. */
  async placeOf(name) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const found = await this.page.waitForFunction((selector) => {
      const item = document.querySelector(selector);
      if (!item) return false;
      const place = new DOMPoint(...item.dataset.at.split(" ").map(Number));
      const { x, y } = place.matrixTransform(item.ownerSVGElement.getScreenCTM());
      return [x, y];
    }, `#picture [data-item="${name}"]`);
    return found.jsonValue();
  }

  async claim(name) {
    await this.page.mouse.click(...(await this.placeOf(name)));
    await this.settle();
  }

  async isOver() {
    return this.page.locator("#again").isVisible();
  }

  async playOut() {
    while (!(await this.isOver())) await this.claim((await this.items("free"))[0]);
  }

  /** Fills the dialog for a new game, by the ids of its fields, and starts. */
  async start(family, fields, activity = "idle") {
    if (family) {
      await this.click("New game");
      await this.pick(family);
    }
    for (const [id, value] of Object.entries(fields)) {
      const field = this.page.locator(`#${id}`);
      if (typeof value === "string") await field.selectOption(value);
      else await (value === true ? field.check() : field.fill(String(value)));
    }
    await this.page.click("#start");
    await this.page.waitForSelector("#setup", { state: "hidden" });
    await this.settle(activity);
  }

  async type(move) {
    await this.page.fill("#typed", move);
    await this.press("Enter");
  }

  async tap(name) {
    await this.page.touchscreen.tap(...(await this.placeOf(name)));
    await this.settle();
  }

  async owners() {
    return [await this.items("maker"), await this.items("breaker")];
  }

  /** Sets a field of a folded card, such as Players. */
  async set(id, value) {
    await this.page.$eval(`#${id}`, (field) => (field.closest("details").open = true));
    await this.page.selectOption(`#${id}`, value);
    await this.settle();
  }

  /** Opens a record, and waits until its title shows. */
  async load(text, title) {
    await this.upload("some.game", text);
    await this.sees("game-title", title);
    await this.settle();
  }

  async lesson(title) {
    await this.click("Lessons");
    await this.page.locator("#lesson-list").getByRole("button", { name: title }).click();
    await this.sees("lesson-title", title);
    await this.settle();
  }

  async link(kind) {
    await this.click("Save");
    await this.page.waitForSelector("#sharing");
    const before = await this.page.inputValue("#link");
    if (!kind) return before;
    await this.pick(kind);
    await this.page.waitForFunction((before) => document.querySelector("#link").value !== before, before);
    return this.page.inputValue("#link");
  }

  async placeOfVertex(id) {
    await this.page.locator("#canvas").scrollIntoViewIfNeeded();
    const box = await this.page
      .locator(`#sketch [data-vertex="${id}"] :is(rect, circle)`)
      .last()
      .boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async clickVertices(...ids) {
    for (const id of ids) await this.page.mouse.click(...(await this.placeOfVertex(id)));
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Types into a field that completes names, and takes what it offers first. */
  async complete(id, text) {
    await this.page.fill(`#${id}`, text);
    await this.press("Enter");
  }

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  upload(name, content) {
    return this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return readFileSync(await download.path());
  }
}
