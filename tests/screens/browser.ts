// The built page in headless Chromium.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { createTemporaryDirectory } from "./files.ts";
import { operatePage, serveSite } from "./page.ts";

/** Chromium maps this name to loopback. Unlike 127.0.0.1, it is not a secure context. */
export const INSECURE_HOST = "school.test";

/** Playwright's own emulation of a dense screen hides the real size of a canvas, so it is a flag. */
function launchBrowser(density) {
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    `--force-device-scale-factor=${density}`,
    `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
    "--no-proxy-server",
  ];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
}

/** Opens `url` in a new tab of `context`. */
async function openTab(context, url, waitsForFrames) {
  const page = await context.newPage();
  return operatePage(page, url, waitsForFrames, (getUser) => ({
    async uploadFiles(label, paths) {
      const chooser = page.waitForEvent("filechooser");
      await getUser().click(label);
      await (await chooser).setFiles(paths);
    },
    async downloadFile(label) {
      const event = page.waitForEvent("download");
      await getUser().click(label);
      const file = await event;
      const path = join(createTemporaryDirectory(), file.suggestedFilename());
      await file.saveAs(path);
      return path;
    },
    wheel: () => page.mouse.wheel(0, 200),
    /** Another tab of the same profile. */
    openTab: () => openTab(context, url, true),
    close: () => (context.pages().length > 1 ? page : context).close(),
  }));
}

export async function openSite(density = 1) {
  const { getAddress, server } = await serveSite();
  const browser = await launchBrowser(density);

  /** Opens the page in a new profile, at the smallest supported size. */
  async function visit({
    fragment = "",
    host = "127.0.0.1",
    initScript = () => {},
    waitsForFrames = true,
  } = {}) {
    const context = await browser.newContext({
      viewport: { width: 960, height: 500 },
      deviceScaleFactor: density,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await context.addInitScript(initScript);
    return openTab(context, getAddress(host) + fragment, waitsForFrames);
  }

  const close = () => browser.close().then(() => server.close());
  return { address: getAddress("127.0.0.1"), visit, close };
}
