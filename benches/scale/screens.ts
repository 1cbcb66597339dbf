// Times a visit to every screen, in the window or in the page.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTemporaryDirectory, writeFile } from "../../tests/screens/files.ts";
import { openWindow } from "../../tests/screens/window.ts";
import { buildInputs } from "./inputs.ts";

/** The inputs, and settings that choose them. `resolvePath` gives a file's path on this platform. */
function buildFiles(scale, resolvePath) {
  const picks = (roles, ...teams) => teams.map((team) => roles.map((file) => ({ team, file })));
  const choose = (picks, board) => ({
    picks,
    scenario: { path: resolvePath(board) },
    length: null,
    seed: 1,
  });
  const war = picks(
    ["player", "peon", "soldier"],
    { path: resolvePath("mine") },
    { bundled: "champion" },
  );
  const kanonball = picks(["player"], { bundled: "planner" }, { bundled: "starter" });
  const choices = {
    war: choose(war, "boards/war/field.ron"),
    kanonball: choose(kanonball, "boards/kanonball/hall.ron"),
  };
  return Object.entries({ ...buildInputs(scale), "settings.json": JSON.stringify({ choices }) });
}

export function openInWindow(scale) {
  const home = createTemporaryDirectory();
  const resolvePath = (path) => join(home, "wozcraft", path);
  for (const [path, text] of buildFiles(scale, resolvePath)) writeFile(resolvePath(path), text);
  return openWindow({ home });
}

export function openInPage(site, scale) {
  const stored = JSON.stringify(buildFiles(scale, (path) => path));
  const initScript = `for (const [path, text] of ${stored}) localStorage["wozcraft:" + path] = text`;
  return site.visit({ initScript });
}

/** For each feature, the seconds that it took and the milliseconds of its slowest frame. */
export async function measureScreens(user) {
  const timings = {};
  async function timeFeature(feature, action) {
    const [first, startTime] = [(await user.screen()).frames, performance.now()];
    await action();
    const seconds = (performance.now() - startTime) / 1000;
    const { frames, work_us } = await user.screen();
    timings[feature] = { seconds, frame: Math.max(...work_us.slice(first - frames)) / 1000 };
  }
  const clickEach = async (...labels) => {
    for (const label of labels) await user.click(label);
  };
  const seekToEnd = async () => {
    await user.press("End");
    await user.find("Rematch");
  };

  await timeFeature("draw a new seed", () => clickEach("New seed"));
  await user.clickAt((await user.findAll(/^\d+$/)).sort((a, b) => a.y - b.y).at(-1));
  await user.press("Control+a");
  await user.type("1");
  await timeFeature("start a battle", async () => {
    await user.click("Start battle");
    await user.find(/^tick [1-9]/);
  });
  await timeFeature("play to the end", seekToEnd);
  await timeFeature("make a link", () => clickEach("Share a link…", "Close", "Study it"));
  await timeFeature("rewind", async () => {
    for (const key of ["Home", "End", "Escape", "ArrowLeft"]) await user.press(key);
  });
  await timeFeature("inspect the player", async () => {
    await clickEach("Inspector", "Orcs…", "Orcs' player");
    await user.find(/^Its last call/);
  });
  await timeFeature("charts", () => clickEach("Charts"));
  await timeFeature("list the faults", () => clickEach("Faults"));
  await timeFeature("open the editor", () => clickEach("Editor"));
  await timeFeature("type in it", async () => {
    await user.click(/^local play/);
    await user.press("Control+Home");
    for (const key of "--x") await user.type(key);
    await user.press("Enter");
    await user.find(/^--x/);
  });
  await clickEach("Revert", "Discard my edits");
  await timeFeature("resume from the last tick", async () => {
    await user.click(/^Resume from/);
    await user.find("Rematch");
  });
  await user.click("Back to setup");

  await timeFeature("paint a board", async () => {
    await user.click("Boards");
    for (const x of [400, 420, 440]) await user.clickAt({ x, y: 300 });
  });
  await timeFeature("edit an adventure", async () => {
    await clickEach("Adventures", "Edit", "Add an exit");
    await user.click("Room 1");
  });
  await timeFeature("play it", async () => {
    await user.click("Try it");
    await user.type("north");
    await user.press("Enter");
    await user.find(/turn 1/);
  });

  await timeFeature("list the class", () => clickEach("Tournament", "All"));
  await clickEach("default");
  await user.scroll(await user.find("classic"));
  await clickEach("bout.ron");
  await timeFeature("run its tournament for 10 s", async () => {
    await user.click("Start tournament");
    await sleep(10_000);
  });
  await timeFeature("stop it, and list one team's games", async () => {
    for (const stop of await user.findAll("Stop")) await user.clickAt(stop);
    await user.find(/^(Finished|Stopped)/);
    const heading = await user.find("Team");
    await user.clickAt({ x: heading.x + 10, y: heading.y + 26 });
    await user.find(/^The games of /);
  });

  await clickEach("Battle", "Kanonball");
  await timeFeature("play Kanonball to the end", async () => {
    await user.click("Start battle");
    await user.find(/^turn [1-9]/);
    await seekToEnd();
  });
  return timings;
}
