// The page's main test in Firefox. Playwright controls only its own build of that browser.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { waitUntil } from "./driver.ts";
import { createTemporaryDirectory } from "./files.ts";
import { operatePage, serveSite } from "./page.ts";
import { playUploadedTeam } from "./stories.ts";

test("setup to the winner dialog with uploaded brains, and they persist", async (context) => {
  const { server, getAddress } = await serveSite();
  context.after(() => server.close());
  const downloadDirectory = createTemporaryDirectory();
  // Without a GPU, Firefox has WebGL only if it has a display.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: { width: 960, height: 500 },
    extraPrefsFirefox: {
      "browser.download.dir": downloadDirectory,
      "browser.download.folderList": 2,
    },
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await using user = await operatePage(page, getAddress("127.0.0.1"), true, (getUser) => ({
    async uploadFiles(label, paths) {
      const [chooser] = await Promise.all([page.waitForFileChooser(), getUser().click(label)]);
      await chooser.accept(paths);
    },
    async downloadFile(label) {
      await getUser().click(label);
      const listPaths = () =>
        readdirSync(downloadDirectory).map((name) => join(downloadDirectory, name));
      return waitUntil(
        () => "a download",
        () => listPaths().find((path) => !path.endsWith(".part") && statSync(path).size > 0),
      );
    },
    close: () => page.close(),
  }));
  await playUploadedTeam(user);
});
