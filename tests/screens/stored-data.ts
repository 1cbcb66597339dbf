// What commit d353eee stored for one user, in the page. The golden file maps a key to its text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findSeed } from "./stories.ts";

export const GOLDEN_DIRECTORY = join(import.meta.dirname, "..", "golden", "v1");

export const readStoredData = (name) =>
  JSON.parse(readFileSync(join(GOLDEN_DIRECTORY, name), "utf8"));

/** Finds each stored item on its screen. `readSettings` returns the settings file's current text. */
export async function assertStoredDataOpens(user, readSettings) {
  await user.find("my-starter/player.lua");
  const storedSettings = JSON.parse(await readSettings());
  assert.equal((await findSeed(user)).text, "7");
  // Changing the game writes the settings again, from what was read.
  await user.click("Kanonball");
  await user.find("starter/player.lua");
  assert.deepEqual(JSON.parse(await readSettings()), { ...storedSettings, game: "kanonball" });
  await user.click("WozCraft");

  await user.click("Edit these brains");
  await user.find("return function() print('draft') end");
  await user.find("my-starter/player.lua; not saved");
  await user.click("Back");

  await user.click("Boards");
  await user.find("there is nothing to collect");
  await user.click("Tournament");
  await user.find("my-starter");
  await user.scroll(await user.find("default"));
  await user.find("My-board.ron");

  await user.click("Adventures");
  await user.find("Clan Fire");
  await user.type("restore");
  await user.press("Enter");
  await user.find(/turn 1/);
  await user.click("Edit");
  await user.find(/cannot be reached|unreachable/i);

  await user.click("Lessons");
  await user.find("1 of 8 lessons passed");
  await user.click("Passed");
  await user.find("return function(info) return toward(info, 7, 6) end");
}
