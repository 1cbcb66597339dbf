// Steps that the tests of the window and of the page share.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { waitUntil } from "./driver.ts";
import { createTemporaryDirectory, runMatch, runWozcraft, writeFile, writeTeam } from "./files.ts";

/** Two soldiers who face each other, and a peon who is not needed. */
export const STANDOFF = `(name: "Standoff", timeout_secs: 20, board: Drawn(["P..Ss..."]))`;
export const BURNER = "return function(info) while true do end end";

/** The setup screen's seed, which is the lowest number on it. */
export async function findSeed(user) {
  await user.find("Seed");
  return (await user.findAll(/^\d+$/)).sort((a, b) => a.y - b.y).at(-1);
}

export async function clickEach(user, ...labels) {
  for (const label of labels) await user.click(label);
}

export async function playToTheEnd(user) {
  await user.find(/^(Pause|Play|Rematch)$/);
  await user.press("End");
  await user.find("Rematch");
  const hash = (await user.readText(/^hash /)).slice("hash ".length);
  return { headline: await user.readText(/ win \(|^A draw$/), hash };
}

export async function replaceCode(user, code) {
  await user.click(/return function/);
  await user.press("Control+a");
  await user.type(code);
  await user.find(code);
}

/** Only in the page. */
export async function playUploadedTeam(user) {
  const team = writeTeam(join(createTemporaryDirectory(), "mine"), {
    peon: "return function() return require('Way') end",
  });
  writeFile(join(team, "way.lua"), Buffer.from("\ufeffreturn 'n'\r\n", "utf16le"));
  await user.click("starter/peon.lua");
  await user.uploadFiles(
    "Upload files…",
    readdirSync(team).map((file) => join(team, file)),
  );
  await user.find("upload/soldier.lua");
  const seed = (await findSeed(user)).text;
  const orcs = (await user.readText(/\/player\.lua$/, -1)).split("/")[0];
  await user.click("Start battle");
  const { hash } = await playToTheEnd(user);
  assert.equal(hash, runMatch(team, orcs, "--seed", seed).hash);

  await user.click("Download replay…");
  const replay = await user.downloadFile("Download");
  assert.equal(JSON.parse(runWozcraft("replay", "verify", replay, "--json")).hash, hash);
  await user.reload();
  await user.find("upload/soldier.lua");
}

/** On the standoff, with teams that do nothing. */
export async function editAndResume(user) {
  const before = await playToTheEnd(user);
  assert.match(before.headline, /^Humans win/);
  await user.click("Study it");
  await user.press("Home");
  for (let step = 0; step < 3; step++) await user.press("ArrowRight");
  await user.find("tick 3");

  await user.press("i");
  await user.click("Orcs…");
  await user.click("Grunt 1");
  await user.find("wait(1000) at tick 0");
  await user.click("Edit its brain");
  await replaceCode(user, "return function(info) if then end");
  await user.find(/soldier\.lua:1: unexpected symbol/);
  await replaceCode(
    user,
    `return function(info) return info.env.w.mobile and fight("w") or "w" end`,
  );
  await user.find("It loads.");
  await user.click("Resume from tick 3");

  await user.find("Pause");
  await user.click("⏭");
  assert.match(await user.readText(/ win \(|^A draw$/), /^Orcs win/);
  assert.match(await user.readText(/^Elimination/), /humans have nothing left/);
}

export async function takeTheFirstLesson(user, solution) {
  await user.click("Lessons");
  await user.find("0 of 8 lessons passed");
  await user.click("Begin");
  await user.click("⏭");
  await user.find(/^Time is up/);
  await replaceCode(user, solution);
  await user.click("Restart");
  await user.find("Next lesson");
  await user.click("Lessons");
  await user.find("1 of 8 lessons passed");
}

export async function runADuel(user) {
  await user.click("Tournament");
  await user.click("None");
  await user.click("starter");
  await user.click("rush");
  await user.click("Stop when the answer is known");
  await user.click("default");
  await user.click("duel");
  await user.click("Start duel");
  await user.find("Finished: 20 games.");
  await user.find(/^\d+ won, \d+ lost, \d+ drawn\. Elo/);
  const game = await user.readText(/ beat /);
  await user.click(game);
  const { headline } = await playToTheEnd(user);
  const [, team, side] = /^(\w+) \((\w+)\) beat/.exec(game);
  assert.equal(headline, `${side} win (${team})`);
}

export async function playAndEditAnAdventure(user) {
  await user.click("Adventures");
  await user.find("Clan Fire");
  await user.type("north");
  await user.press("Enter");
  await user.find("> north");
  await user.find(/turn 1/);

  await user.click("Edit");
  await user.click("Add a room");
  await user.click("Add an exit");
  await user.find(/cannot be reached/);
  await user.click("Add a return exit");
  await user.waitUntilGone(/cannot be reached/);
  await user.click("Try it");
  await user.find(/Exits: south/);
}

export const CJK_BOARD_NAMES = ["汉.ron", "働.ron", "あ.ron"];

/** The My files screen lists `CJK_BOARD_NAMES`. Without a font, each character is the same box. */
export async function assertCjkTextIsDrawn(user) {
  const path = join(createTemporaryDirectory(), "screen.png");
  const hashRow = async (name) => {
    const crop = `300x20+0+${Math.round((await user.find(name)).y) - 10}`;
    return String(
      execFileSync("convert", [path, "-crop", crop, "-trim", "-format", "%#", "info:"]),
    );
  };
  await waitUntil(
    () => "three different glyphs",
    async () => {
      await user.screenshot(path);
      return new Set(await Promise.all(CJK_BOARD_NAMES.map(hashRow))).size === 3;
    },
  );
}
