// Times the static page beside the served one, in one browser: node web/tests/bench.js SHANNON SITE

import { launch, serve, serveFiles } from "./hosts.js";
import { Visitor } from "./visitor.js";

/** Maker needs 20 edges, so the game outlasts these replies. */
const [RUNS, REPLIES] = [3, 18];
const SEARCHES = [
  ["square:6x4", "2,2", "maker"],
  ["tri:5x6", "2,4", "breaker"],
  ["tri:5x8", "1,2", "maker"],
  ["tri-ball:4", "1,2", "maker"],
  ["hex:7", "1,1", "breaker", "given maker c2"],
  ["hex:7", "1,1", "breaker", "given maker a4"],
];

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * The milliseconds from each typed move to the frame that shows the engine's reply.
 * @param {Visitor} user
 * @param {string} why
 * @returns {Promise<number[]>}
 */
async function replies(user, why) {
  await user.start("Bridg-it", { columns: 20, people: "breaker", "setup-level": "perfect" });
  await user.pick(why);
  return user.page.evaluate(async (count) => {
    const [times, game] = [[], document.querySelector("#game")];
    while (times.length < count) {
      const free = document.querySelectorAll("#picture .free");
      document.querySelector("#typed").value = free[(times.length * 7919) % free.length].dataset.item;
      const start = performance.now();
      const isIdle = new Promise((resolve) => {
        new MutationObserver(() => game.dataset.activity === "idle" && resolve()).observe(game, {
          attributes: true,
        });
      });
      document.querySelector("#typed-form").requestSubmit();
      await isIdle;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(performance.now() - start);
    }
    return times;
  }, REPLIES);
}

/**
 * @param {Visitor} user
 * @param {string[]} game
 * @returns {Promise<{ winner: string, seconds: number }>}
 */
function search(user, [board, bias, first, ...more]) {
  const record = [
    "shannon-record 4",
    `board ${board}`,
    `bias ${bias}`,
    `first ${first}`,
    ...more,
    "end",
  ].join("\n");
  return user.page.evaluate(async (record) => {
    const api = await import(document.querySelector("script").src.replace("main", "api"));
    const start = performance.now();
    const { winner } = await api.view({ record, seconds: 60 });
    return { winner, seconds: (performance.now() - start) / 1000 };
  }, record);
}

const [shannon, site] = process.argv.slice(2);
const [browser, ...hosts] = await Promise.all([launch(), serve(shannon), serveFiles(site)]);
try {
  const users = [];
  for (const { address } of hosts) {
    console.log(address);
    const context = await browser.newContext();
    // The pause that lets the eye follow the engine would hide all else.
    await context.addInitScript(() => {
      const wait = setTimeout;
      window.setTimeout = (act, ms) => wait(act, ms === 450 ? 0 : ms);
    });
    users.push(await Visitor.open(context, address));
  }

  console.log(
    "\n| A reply on bridgit:20 | Served, ms | Static, ms | Static / served | Slowest, served and static |\n|---|---|---|---|---|",
  );
  for (const why of ["Off", "Trees and forests"]) {
    const times = [await replies(users[0], why), await replies(users[1], why)];
    const [[served, fixed], slowest] = [times.map(median), times.map((all) => Math.max(...all).toFixed(0))];
    console.log(
      `| ${why} | ${served.toFixed(0)} | ${fixed.toFixed(0)} | ${(fixed / served).toFixed(2)} | ${slowest.join(", ")} |`,
    );
  }

  console.log("\n| Search | Native, s | Static, s | Share of native speed |\n|---|---|---|---|");
  for (const game of SEARCHES) {
    const runs = [];
    while (runs.length < RUNS) runs.push([await search(users[0], game), await search(users[1], game)]);
    if (runs.flat().some(({ winner }) => !winner || winner !== runs[0][0].winner))
      throw new Error(`no agreement on ${game}`);
    const [native, fixed] = [0, 1].map((host) => median(runs.map((run) => run[host].seconds)));
    console.log(
      `| ${game.join(" ")} | ${native.toFixed(2)} | ${fixed.toFixed(2)} | ${(native / fixed).toFixed(2)} |`,
    );
  }
} finally {
  hosts.forEach((host) => host.close());
  await browser.close();
}
