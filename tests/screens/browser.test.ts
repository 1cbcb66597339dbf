import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { INSECURE_HOST, openSite } from "./browser.ts";
import { waitUntil } from "./driver.ts";
import {
  CROWD,
  createTemporaryDirectory,
  IDLE,
  PROGRAM,
  runMatch,
  runWozcraft,
  writeFile,
  writeTeam,
} from "./files.ts";
import { assertStoredDataOpens, readStoredData } from "./stored-data.ts";
import * as stories from "./stories.ts";

const site = await openSite();
after(site.close);

/** The text of each file in the page's database, by path. */
const readDatabase = (user) =>
  user.page.evaluate(async () => {
    const wait = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await wait(indexedDB.open("wozcraft")))
      .transaction("files")
      .objectStore("files");
    const [paths, contents] = await Promise.all([wait(store.getAllKeys()), wait(store.getAll())]);
    return Object.fromEntries(
      paths.map((path, index) => [path, new TextDecoder().decode(contents[index])]),
    );
  });

/** Drops `files`, an object of names and texts, on the page. */
const dropFiles = (user, files) =>
  user.page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, Object.entries(files));

/** Opens a link in a page that is already running, and returns the hash at its end. */
async function playLink(user, link) {
  await user.page.evaluate((fragment) => Object.assign(location, { hash: fragment }), link);
  await user.waitUntilGone("Rematch");
  return (await stories.playToTheEnd(user)).hash;
}

test("setup to the winner dialog with uploaded brains, and the replay opens on the desktop", async () => {
  await using user = await site.visit();
  await stories.playUploadedTeam(user);
});

test("a desktop replay opens by upload, and a dropped brain is asked about", async () => {
  const replay = join(createTemporaryDirectory(), "a.wozreplay");
  const { hash } = runMatch("boom", "rush", "--replay", replay, "--seed", "5");
  await using user = await site.visit();
  await user.uploadFiles("Open a replay…", replay);
  assert.equal((await stories.playToTheEnd(user)).hash, hash);
  await user.click("Back to setup");
  await dropFiles(user, { "Peon.lua": "\nreturn function( end" });
  await user.click("For Orcs");
  await user.find(/^upload\/Peon\.lua:2: /);
});

test("an edit survives a reload, copy and paste work, and the team downloads", async () => {
  await using user = await site.visit();
  const code = "return function() print('pasted') end";
  await user.click("Edit these brains");
  await user.click(/return function/);
  await user.page.evaluate((text) => navigator.clipboard.writeText(text), code);
  await user.press("Control+a");
  await user.press("Control+v");
  await user.find(code);

  await user.reload();
  await user.find("my-starter/player.lua");
  await user.click("Edit these brains");
  await user.click(code);
  await user.page.evaluate(() => navigator.clipboard.writeText(""));
  await user.press("Control+a");
  await user.press("Control+c");
  await user.page.waitForFunction(
    async (text) => (await navigator.clipboard.readText()) === text,
    code,
  );
  const archive = await user.downloadFile("Download");
  assert.match(runWozcraft("match", archive, "rush", "--timeout", "1", "--log"), /pasted/);
});

test("a link made in the page plays the same match in a fresh profile, and stores no brain", async () => {
  await using author = await site.visit();
  await author.click("Start battle");
  const { hash } = await stories.playToTheEnd(author);
  await author.click("Share a link…");
  await author.click("Copy");
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.address}#match=`));

  await using visitor = await site.visit({ fragment: link.slice(site.address.length) });
  assert.equal((await stories.playToTheEnd(visitor)).hash, hash);
  assert.deepEqual(await readDatabase(visitor), {});
  assert.equal(visitor.page.url(), site.address);
  await visitor.page.goto(link.slice(0, -40));
  await visitor.find("the link: is truncated or corrupt");
});

test("each bundled team has the desktop's hash on several seeds", async () => {
  await using user = await site.visit();
  await user.find("Start battle");
  for (const game of ["war", "kanonball"]) {
    const teams = JSON.parse(runWozcraft("list", "--game", game, "--json")).teams.map(
      ({ name }) => name,
    );
    for (const [index, team] of teams.entries()) {
      for (const offset of [1, 2]) {
        const opponent = teams[(index + offset) % teams.length];
        const { hash, link } = runMatch(
          team,
          opponent,
          "--game",
          game,
          "--seed",
          String(10 * index + offset),
          "--link",
        );
        assert.equal(await playLink(user, link), hash, `${team} against ${opponent}`);
      }
    }
  }
});

test("the adversarial brains that promise it have the desktop's hash", async () => {
  const directory = join(import.meta.dirname, "..", "sandbox", "adversarial");
  const files = readdirSync(directory);
  const board = join(
    directory,
    files.find((file) => file.endsWith(".ron")),
  );
  const sources = files.map((file) => readFileSync(join(directory, file), "utf8"));
  const deterministicSources = sources.filter((source) =>
    /^-- (same hash|an error \(C stack)/.test(source),
  );
  assert.ok(deterministicSources.length >= 15);
  await using user = await site.visit();
  await user.find("Start battle");
  for (const peon of deterministicSources) {
    const team = writeTeam(join(createTemporaryDirectory(), "adversarial"), { peon });
    const { hash, link } = runMatch(
      team,
      team,
      "--scenario",
      board,
      "--timeout",
      "2",
      "--seed",
      "1",
      "--link",
    );
    assert.equal(await playLink(user, link), hash, peon);
  }
});

test("pause, select, edit and resume give another ending", async () => {
  const team = writeTeam(join(createTemporaryDirectory(), "idle"));
  const { link } = runMatch(
    team,
    team,
    "--scenario",
    writeFile(join(team, "board.ron"), stories.STANDOFF),
    "--link",
  );
  await using user = await site.visit({ fragment: link });
  await stories.editAndResume(user);
});

test("the page responds while every brain burns its budget", async () => {
  const team = writeTeam(join(createTemporaryDirectory(), "burner"), {
    player: stories.BURNER,
    soldier: stories.BURNER,
  });
  await using user = await site.visit();
  await user.click("default");
  await user.uploadFiles(
    "Upload a file…",
    writeFile(join(createTemporaryDirectory(), "crowd.ron"), CROWD),
  );
  await user.click("starter");
  await user.uploadFiles("Upload a directory…", team);
  await user.find("burner/soldier.lua");
  await user.click("Start battle");
  await user.find(/ran past its budget/);
  await user.click("Pause");
  await user.find("Play");
});

test("a duel, a lesson and an adventure work in the page", async () => {
  await using user = await site.visit();
  await user.find("Start battle");
  await stories.takeTheFirstLesson(user, "return function(info) return toward(info, 7, 6) end");
  await stories.playAndEditAnAdventure(user);
  await stories.runADuel(user);
});

test("an untidy class gives the command line's marks, as a directory and as an archive", async () => {
  const root = createTemporaryDirectory();
  const run = (program, ...args) => execFileSync(program, args, { cwd: root, stdio: "pipe" });
  for (const team of ["Zoë/src/mine", "bob", "bob/backup", "two/a", "two/b"])
    writeTeam(join(root, "class", team));
  writeFile(join(root, "class", "bob", "lib", "util.lua"), "return function() train('peon') end");
  writeFile(join(root, "class", "bob", "player.lua"), "return require('lib.util')");
  for (const file of ["notes.json", "bob/board.ron", "bob/a.wozreplay", "dee.7z"])
    writeFile(join(root, "class", file), "?");
  writeTeam(join(root, "cy"));
  run("tar", "-czf", "class/cy.tar.gz", "cy");
  run("tar", "-czf", "class.tgz", "class");

  await using user = await site.visit();
  await user.click("Tournament");
  const { text: seed } = await stories.findSeed(user);
  await user.click("default");
  await user.click("duel");
  for (const [label, input] of [
    ["Add a directory…", "class"],
    ["Add an archive…", "class.tgz"],
  ]) {
    await user.uploadFiles(label, join(root, input));
    await user.uploadFiles(label, join(root, input));
    await user.click("Start tournament");
    await user.find("Finished: 60 games.");
    const options = [
      "--games",
      "20",
      "--seed",
      seed,
      "--scenario",
      "duel",
      "--csv",
      `${input}.csv`,
    ];
    run(PROGRAM, "tournament", input, ...options);
    const actual = readFileSync(await user.downloadFile("Download table as CSV"), "utf8");
    assert.equal(actual, readFileSync(join(root, `${input}.csv`), "utf8"));
    assert.match(actual, /"Zoë".*"two".*"dee\.7z"/s);
  }
  await user.reload();
  await user.click("Tournament");
  const restored = readFileSync(await user.downloadFile("Download table as CSV"), "utf8");
  assert.equal(restored, readFileSync(join(root, "class.tgz.csv"), "utf8"));
});

test("a link made during a match holds the modules that it will load, and no others", async () => {
  const player = "return function(info) if info.time == 200000 then require('la' .. 'te') end end";
  const team = writeTeam(join(createTemporaryDirectory(), "mine"), { player });
  for (const name of ["late", "secret"]) writeFile(join(team, `${name}.lua`), `print('${name}')`);
  await using user = await site.visit();
  for (const index of [0, -1]) {
    await user.click(/^(starter|raider|rush|boom)$/, index);
    await user.uploadFiles("Upload a directory…", team);
  }
  await user.click("Start battle");
  for (const label of ["Pause", "More", "Share a link…", "Copy"]) await user.click(label);
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  const { teams } = JSON.parse(gunzipSync(Buffer.from(link.split("#match=")[1], "base64url")));
  assert.deepEqual(Object.keys(teams[0].brains[0].modules), ["late"]);
});

test("the page's storage of version 1 moves to the database, and opens", async () => {
  const items = readStoredData("page-storage.json");
  const initScript = `if (!sessionStorage.isSeeded) Object.assign(localStorage, ${JSON.stringify(items)});
    sessionStorage.isSeeded = true;`;
  await using user = await site.visit({ initScript });
  const expected = Object.entries(items).map(([key, text]) => [key.replace("wozcraft:", ""), text]);
  assert.deepEqual(await readDatabase(user), Object.fromEntries(expected));
  assert.equal(await user.page.evaluate(() => localStorage.length), 0);

  // A tab that still runs version 1 writes a file again.
  await user.page.evaluate(() => localStorage.setItem("wozcraft:board-draft.ron", "late"));
  await user.reload();
  const recovered = Object.entries(await readDatabase(user)).filter(([path]) =>
    path.startsWith("recovered/"),
  );
  assert.deepEqual(
    recovered.map(([, text]) => text),
    ["late"],
  );
  await assertStoredDataOpens(user, async () => (await readDatabase(user))["settings.json"]);
});

test("two tabs keep each other's lessons and drafts", async () => {
  await using first = await site.visit();
  await using second = await first.openTab();
  const solution = "return function(info) return toward(info, 7, 6) end";
  await stories.takeTheFirstLesson(first, solution);
  await stories.clickEach(second, "New seed", "Lessons", "Passed");
  await second.click(solution);
  await second.press("Control+End");
  await second.type(" --2");
  await first.reload();
  await first.click("Lessons");
  await first.find("1 of 8 lessons passed");
  await first.click("Passed");
  await first.find(`${solution} --2`);
});

test("uploads are stored once, and can be renamed, exported, deleted and imported", async () => {
  await using user = await site.visit();
  const listPaths = async () =>
    Object.keys(await readDatabase(user)).filter((path) => path.includes("/"));
  await dropFiles(user, { "broken.ron": "(" });
  await user.find(/^broken\.ron:1: /);
  // Together they are more than `localStorage` holds.
  const padding = `--${"x".repeat(900_000)}`;
  const modules = Object.fromEntries([..."abcdefg"].map((name) => [`${name}.lua`, padding]));
  for (const side of ["Humans", "Orcs"]) {
    await dropFiles(user, { "hunter_soldier.lua": IDLE, ...modules });
    await user.click(`For ${side}`);
  }
  await user.find("upload/hunter_soldier.lua", 1);
  await stories.clickEach(user, "My files", "Rename…");
  await user.press("Control+a");
  await user.type("mine");
  await user.press("Enter");
  const paths = [...Object.keys(modules), "hunter_soldier.lua"].map(
    (name) => `teams/war/mine/${name}`,
  );
  assert.deepEqual(await listPaths(), paths);

  const backup = await user.downloadFile("Export everything…");
  await stories.clickEach(user, "Delete…", "Delete");
  assert.deepEqual(await listPaths(), []);
  await user.uploadFiles("Import…", backup);
  await user.find("Imported 1 item.");
  await user.reload();
  await stories.clickEach(user, "starter/soldier.lua");
  await user.scroll(await user.find("champion"));
  await user.click("mine/hunter_soldier.lua");
  assert.deepEqual(await listPaths(), paths);
});

test("full storage is reported, and the work stays on screen", async () => {
  const initScript = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  await using user = await site.visit({ initScript });
  await user.click("Edit these brains");
  await stories.replaceCode(user, IDLE);
  await user.find("this browser's storage: is full");
  await user.click("Restart");
  await user.find("my-starter");
});

test("on a plain HTTP host the link is copied, and a refusal is reported", async () => {
  await using user = await site.visit({ host: INSECURE_HOST });
  assert.equal(await user.page.evaluate(() => isSecureContext), false);
  await stories.clickEach(user, "Edit these brains", "More", "Share a link…");
  const link = await user.readText(/#match=/);
  await user.click("Copy");
  await user.find("Copied to the clipboard.");
  await user.click(/return function/);
  await user.press("Control+a");
  await user.press("Control+v");
  await user.find(link);

  await user.page.evaluate(() => Object.assign(document, { execCommand: () => false }) && null);
  await stories.clickEach(user, "More", "Share a link…", "Copy");
  await user.find(/^the clipboard: was not written/);
});

test("the font for Chinese and Japanese is fetched only once such text is shown", async () => {
  await using user = await site.visit();
  const listFontRequests = () => user.requestUrls.filter((url) => url.endsWith(".ttf"));
  assert.equal(listFontRequests().length, 0);
  await user.click("My files");
  await dropFiles(
    user,
    Object.fromEntries(stories.CJK_BOARD_NAMES.map((name) => [name, stories.STANDOFF])),
  );
  await stories.assertCjkTextIsDrawn(user);
  assert.equal(listFontRequests().length, 1);
});

test("a resize lays the page out again without any input", async () => {
  await using user = await site.visit();
  await user.page.setViewportSize({ width: 1280, height: 585 });
  await waitUntil(
    () => "the new layout",
    async () => (await user.find("Start battle")).y > 540,
  );
  assert.ok((await user.find("Start battle")).y < 575);
});

test("the canvas fills the window at the screen's density", async (context) => {
  const dense = await openSite(2);
  context.after(dense.close);
  await using user = await dense.visit();
  const size = await user.page.locator("canvas").evaluate(({ width, height }) => [width, height]);
  assert.deepEqual(size, [1920, 1000]);
  assert.ok((await user.find("Start battle")).x > 750);
});

test("a browser that lacks something is told what", async () => {
  const initScript = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
    WebAssembly.validate = () => false;
  };
  await using user = await site.visit({ initScript, waitsForFrames: false });
  await user.page.getByText("This browser lacks WebGL2 and WebAssembly exceptions").waitFor();
});
