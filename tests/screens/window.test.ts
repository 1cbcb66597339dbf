// What needs a real window. tests/gui covers the screens without one.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "./driver.ts";
import {
  CROWD,
  createTemporaryDirectory,
  PROGRAM,
  runMatch,
  writeFile,
  writeTeam,
} from "./files.ts";
import { GOLDEN_DIRECTORY } from "./stored-data.ts";
import * as stories from "./stories.ts";
import { openWindow } from "./window.ts";

function writeStandoff(home, orcs = {}) {
  const teams = [writeTeam(join(home, "ours")), writeTeam(join(home, "theirs"), orcs)];
  return ["watch", ...teams, "--scenario", writeFile(join(home, "board.ron"), stories.STANDOFF)];
}

/** Waits until the window has stopped drawing. */
const waitUntilIdle = (user) =>
  waitUntil(
    () => "an idle window",
    async () => {
      const { frames } = user.screen();
      await sleep(1500);
      return user.screen().frames === frames;
    },
  );

test("from setup to the winner dialog, with the choices remembered", async () => {
  const home = createTemporaryDirectory();
  {
    await using user = await openWindow({ home });
    await user.click("starter");
    await user.click("rush");
    await user.clickAt(await stories.findSeed(user));
    await user.press("Control+a");
    await user.type("7");
    await user.find("rush/peon.lua");
    await waitUntilIdle(user);
  }
  await using user = await openWindow({ home });
  const orcs = (await user.readText(/\/player\.lua$/, -1)).split("/")[0];
  await user.click("Start battle");
  await user.click("Pause");
  await waitUntilIdle(user);
  const { headline, hash } = await stories.playToTheEnd(user);
  assert.equal(hash, runMatch("rush", orcs, "--seed", "7").hash);
  assert.equal(user.getTitle(), `${headline} - WozCraft`);
  await waitUntilIdle(user);

  await user.click("Swap sides");
  await user.find("Pause");
  assert.equal((await stories.playToTheEnd(user)).hash, runMatch(orcs, "rush", "--seed", "7").hash);
  await user.click("Rematch");
  await user.find("Pause");
  await stories.playToTheEnd(user);
  await user.click("Back to setup");
  await user.find("Start battle");
});

test("a change from another editor plays again to the same tick, and a fault opens its line", async () => {
  const home = createTemporaryDirectory();
  await using user = await openWindow({ home, args: writeStandoff(home) });
  await user.press("Home");
  await user.press("ArrowRight");
  await user.press("ArrowRight");
  writeFile(join(home, "theirs", "soldier.lua"), "return function(info)\n  return fihgt('w')\nend");
  const fault = await user.find(/^theirs\/soldier\.lua:2: attempt to call a nil value/);
  await user.find("did you mean `fight`?");
  await user.find("tick 2");
  await user.clickAt(fault);
  await user.find(/^return function\(info\)\n {2}return fihgt/);
});

test("a resize lays the window out again without any input", async () => {
  await using user = await openWindow();
  await waitUntilIdle(user);
  user.resize(1400, 800);
  await waitUntil(
    () => "the new layout",
    async () => (await user.find("Start battle")).y > 740,
  );
});

test("a scene of sprites and a scene too large for sprites are both drawn", async () => {
  const crowd = [...Array(40).fill("s".repeat(50)), "S".padEnd(50, ".")];
  for (const rows of [["S.s"], crowd]) {
    const home = createTemporaryDirectory();
    const team = writeTeam(join(home, "idle"));
    const scenario = writeFile(join(home, "board.ron"), `(board: Drawn(${JSON.stringify(rows)}))`);
    await using user = await openWindow({
      home,
      args: ["watch", team, team, "--scenario", scenario],
    });
    await user.click("Pause");
    await waitUntilIdle(user);
    assert.equal(user.screen().sprites > 0, rows !== crowd);
    user.screenshot(join(home, "board.png"));
    // Between the bars, and left of the minimap, only the orcs' uniforms are red.
    const args = [
      "-crop",
      "800x300+0+90",
      "-fx",
      "r > 1.3 * g && r > 1.3 * b",
      "-format",
      "%[fx:mean*w*h]",
      "info:",
    ];
    const redPixelCount = Number(execFileSync("convert", [join(home, "board.png"), ...args]));
    assert.ok(redPixelCount > 200, `${redPixelCount} red pixels on ${rows.length} rows`);
  }
});

test("Chinese and Japanese text is drawn with a system font", async () => {
  await using user = await openWindow();
  for (const name of stories.CJK_BOARD_NAMES)
    writeFile(join(user.home, "wozcraft/boards/war", name), stories.STANDOFF);
  await user.click("My files");
  await stories.assertCjkTextIsDrawn(user);
});

test("the window responds while every brain burns its budget", async () => {
  const home = createTemporaryDirectory();
  const team = writeTeam(join(home, "burner"), { player: stories.BURNER, soldier: stories.BURNER });
  const args = [
    "watch",
    team,
    team,
    "--scenario",
    writeFile(join(home, "crowd.ron"), CROWD),
    "--timeout",
    "14400",
  ];
  await using user = await openWindow({ home, args });
  await user.find(/ran past its budget/);
  await user.press("End");
  await user.find("Playing ahead…");
  await user.press("Space");
  await user.waitUntilGone("Playing ahead…");
  await user.click("Back");
  await user.find("Start battle");
});

test("a replay and a link open, and the inspector plays a replay again", async () => {
  const home = createTemporaryDirectory();
  const replay = join(home, "a.wozreplay");
  const { hash, link } = runMatch("starter", "rush", "--seed", "3", "--replay", replay, "--link");
  for (const argument of [replay, link]) {
    await using user = await openWindow({ args: ["watch", argument] });
    assert.equal((await stories.playToTheEnd(user)).hash, hash);
    await user.click("Study it");
    await user.press("Home");
    await user.press("i");
    await user.click("Humans…");
    await user.click("Humans' player");
    await user.find("Its last call, at tick 0");
  }
});

test("a replay of older rules is inspected if it plays the same, and else names the tick", async () => {
  const watch = (...args) => openWindow({ args: ["watch", ...args] });
  {
    await using user = await watch(join(GOLDEN_DIRECTORY, "war.wozreplay"));
    await user.press("Home");
    await user.press("i");
    await user.click("Humans…");
    await user.click("Humans' player");
    await user.find("Its last call, at tick 0");
  }
  {
    await using user = await watch(join(GOLDEN_DIRECTORY, "war-equal-orders.wozreplay"));
    await user.find(/differs under version 2: the events of tick 10 .* It can be watched/);
    await stories.playToTheEnd(user);
  }
  await using user = await watch(
    readFileSync(join(GOLDEN_DIRECTORY, "war-equal-orders.link"), "utf8"),
  );
  await user.find(/^The rules have changed/);
});

test("without a display or a graphics driver, the message points to match", async () => {
  await using user = await openWindow();
  const noDisplay = { ...user.env, DISPLAY: "", WAYLAND_DISPLAY: "" };
  const noDriver = {
    ...user.env,
    WGPU_BACKEND: "vulkan",
    VK_DRIVER_FILES: join(user.home, "none.json"),
  };
  for (const env of [noDisplay, noDriver]) {
    const { status, stderr } = spawnSync(PROGRAM, [], { env, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, /the window cannot open.*wozcraft match/s);
  }
});
