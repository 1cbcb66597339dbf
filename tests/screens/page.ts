// What the tests of the page share, whichever library controls the browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { createDriver, TIMEOUT_MS } from "./driver.ts";

export const DIST_DIRECTORY = join(import.meta.dirname, "..", "..", "web", "dist");
const SUB_PATH = "/school/games/";

/** Serves the built page from a sub-path, with no special headers. */
export async function serveSite() {
  const serveFile = sirv(DIST_DIRECTORY, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    serveFile(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, getAddress: (host) => `http://${host}:${server.address().port}${SUB_PATH}` };
}

/**
 * Opens `url` in a page of Playwright's or Puppeteer's. `createBackend` gives the methods that differ
 * between them. Any console error, and any request to another site, fails the test.
 */
export async function operatePage(page, url, waitsForFrames, createBackend) {
  page.setDefaultTimeout(TIMEOUT_MS);
  const [errors, requestUrls] = [[], []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("request", (request) => {
    requestUrls.push(request.url());
    if (!request.url().includes(new URL(url).origin)) errors.push(request.url());
  });
  await (page.addInitScript ?? page.evaluateOnNewDocument).call(page, () => {
    globalThis.wozcraftScreenText = "null";
  });
  await page.goto(url);
  // The canvas takes the window's size during its first frames.
  const waitForFrames = () =>
    page.waitForFunction(() => JSON.parse(globalThis.wozcraftScreenText)?.frames > 9);
  if (waitsForFrames) await waitForFrames();
  let pointer = [1, 1];
  const backend = createBackend(() => user);
  const user = createDriver({
    ...backend,
    page,
    requestUrls,
    screen: async () => {
      assert.deepEqual(errors, []);
      return JSON.parse(await page.evaluate(() => globalThis.wozcraftScreenText));
    },
    move: (x, y) => {
      pointer = [Math.round(x), Math.round(y)];
      return page.mouse.move(...pointer);
    },
    wake: (offset) => page.mouse.move(pointer[0] + 1 - offset, pointer[1]),
    click: () => page.mouse.down().then(() => page.mouse.up()),
    press: (key) => page.keyboard.press(key),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    type: (text) => page.keyboard.type(text),
    screenshot: (path) => page.screenshot({ path }),
    reload: () => page.reload().then(waitForFrames),
    async [Symbol.asyncDispose]() {
      await backend.close();
      assert.deepEqual(errors, []);
    },
  });
  return user;
}
