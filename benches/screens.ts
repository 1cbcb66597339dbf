// The window's frames, and the page's size and speed. `.ci/slow screens` builds both and runs this.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { openSite } from "../tests/screens/browser.ts";
import {
  createTemporaryDirectory,
  runMatch,
  runWozcraft,
  writeFile,
  writeTeam,
} from "../tests/screens/files.ts";
import { DIST_DIRECTORY } from "../tests/screens/page.ts";
import { clickEach } from "../tests/screens/stories.ts";
import { openWindow } from "../tests/screens/window.ts";

const WANDERER = `local x, y
return function(info)
  local dir = x and toward(info, x, y)
  if not dir then x, y = math.random(game.width), math.random(game.height) end
  return dir
end`;

const computeQuantile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * fraction)];

async function measureSeconds(work) {
  const startTime = performance.now();
  await work();
  return (performance.now() - startTime) / 1000;
}

/** The CPU time that a process has used, in seconds. */
function readCpuTime(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** 2,000 units and 7,000 resources on 256 by 256 squares. */
function createLargeBoard() {
  const getSquare = (x, y) =>
    x % 5 === 0 && y % 6 === 0 && x < 250 && y < 240
      ? "Ss"[y < 120 ? 0 : 1]
      : (x * 7 + y * 13) % 9
        ? "."
        : "$";
  const rows = Array.from(
    { length: 256 },
    (_, y) => `"${Array.from({ length: 256 }, (_, x) => getSquare(x, y)).join("")}"`,
  );
  return `(board: Drawn([${rows}]))`;
}

function createOpenBoard(unitCount) {
  const squares = "S..s..".repeat(unitCount / 2).padEnd(6400, ".");
  return `(board: Drawn(${JSON.stringify(squares.match(/.{80}/g))}))`;
}

async function measureFrames() {
  const home = createTemporaryDirectory();
  const team = writeTeam(join(home, "wanderers"), { soldier: WANDERER });
  await using user = await openWindow({
    home,
    args: ["watch", team, team, "--scenario", writeFile(join(home, "big.ron"), createLargeBoard())],
  });
  const work = new Map();
  while (work.size < 100) {
    const screen = user.screen();
    work.set(screen.frames, screen.work_us.at(-1) / 1000);
    await sleep(10);
  }
  const [median, percentile95] = [0.5, 0.95].map((fraction) =>
    computeQuantile([...work.values()], fraction).toFixed(1),
  );
  console.log(
    `frame, 2,000 units on 256x256, all in view: median ${median} ms, 95% ${percentile95} ms`,
  );

  await user.press("Space");
  await sleep(3000);
  const before = readCpuTime(user.pid);
  await sleep(5000);
  console.log(`paused for 5 s: ${(readCpuTime(user.pid) - before).toFixed(2)} s of CPU time`);
}

/** The page's whole frame, Bevy's renderer included, for scenes of sprites and for one mesh. */
async function measurePageFrames(site) {
  const team = writeTeam(join(createTemporaryDirectory(), "wanderers"), { soldier: WANDERER });
  await using user = await site.visit();
  const devTools = await user.page.context().newCDPSession(user.page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const readCounters = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "ScriptDuration").value;
    return { seconds, ...(await user.screen()) };
  };
  const boards = [20, 100, 200, 400, 2000].map((count) => [
    `${count} units`,
    createOpenBoard(count),
  ]);
  for (const [description, board] of [...boards, ["2000 units on 256x256", createLargeBoard()]]) {
    const scenario = writeFile(join(team, "board.ron"), board);
    const { link } = runMatch(team, team, "--scenario", scenario, "--timeout", "5", "--link");
    await user.page.evaluate((hash) => Object.assign(location, { hash }), link);
    // It simulates to the end first, so that the frames that are timed only draw.
    await user.find("Pause");
    await user.press("End");
    await clickEach(user, "Study it", "Play");
    const [before, after] = [await readCounters(), await sleep(3000).then(readCounters)];
    const frameCount = after.frames - before.frames;
    const frame = ((1000 * (after.seconds - before.seconds)) / frameCount).toFixed(1);
    const work = computeQuantile(after.work_us.slice(-frameCount), 0.5) / 1000;
    console.log(
      `page, ${description}, ${after.sprites} sprites: frame ${frame} ms, our work ${work} ms`,
    );
    await user.press("End");
    await user.find("Rematch");
  }
}

async function measurePage() {
  // The font is fetched only on demand.
  const names = readdirSync(DIST_DIRECTORY).filter((name) => !name.startsWith("cjk-font"));
  const files = names.map((name) => readFileSync(join(DIST_DIRECTORY, name)));
  const sumMegabytes = (getSize) => files.reduce((sum, file) => sum + getSize(file), 0) / 1e6;
  const compressedMegabytes = sumMegabytes((file) => brotliCompressSync(file).length);
  const megabytes = sumMegabytes((file) => file.length);
  console.log(
    `download: ${megabytes.toFixed(1)} MB, ${compressedMegabytes.toFixed(2)} MB with Brotli`,
  );
  assert.ok(compressedMegabytes < 6, "the first download exceeds 6 MB");

  const site = await openSite();
  {
    await using user = await site.visit();
    await user.find("Start battle");
    console.log(
      `to the setup screen: ${((await user.page.evaluate(() => performance.now())) / 1000).toFixed(1)} s`,
    );
    for (const label of [
      "Tournament",
      "None",
      "rush",
      "boom",
      "Stop when the answer is known",
      "20",
    ])
      await user.click(label);
    await user.type("200");
    await user.press("Enter");
    const seed = (await user.findAll(/^\d+$/)).sort((a, b) => a.y - b.y).at(-1).text;
    const pageSeconds = await measureSeconds(async () => {
      await user.click("Start duel");
      await user.find("Finished: 200 games.");
    });
    let duel = { decisions: 0 };
    const nativeSeconds = await measureSeconds(() => {
      duel = JSON.parse(
        runWozcraft(
          "duel",
          "rush",
          "boom",
          "--games",
          "200",
          "--seed",
          seed,
          "--jobs",
          "1",
          "--json",
        ),
      );
    });
    const [pageRate, nativeRate] = [pageSeconds, nativeSeconds].map((time) =>
      Math.round(duel.decisions / time),
    );
    console.log(
      `decisions a second: ${pageRate} in the page, ${nativeRate} native, ratio ${(pageRate / nativeRate).toFixed(2)}`,
    );
  }
  await measurePageFrames(site);
  await site.close();
}

await measureFrames();
await measurePage();
