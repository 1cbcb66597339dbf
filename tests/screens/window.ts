// The real window under Xvfb, operated with xdotool.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createDriver, waitUntil } from "./driver.ts";
import { createTemporaryDirectory, PROGRAM } from "./files.ts";

const KEYS = {
  Control: "ctrl",
  Shift: "shift",
  Enter: "Return",
  Space: "space",
  ArrowRight: "Right",
  ArrowLeft: "Left",
  ArrowUp: "Up",
  ArrowDown: "Down",
  Backspace: "BackSpace",
};

export async function openWindow({
  args = [],
  home = createTemporaryDirectory(),
  size = [960, 500],
} = {}) {
  const server = spawn("Xvfb", [
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-screen",
    "0",
    "1920x1080x24",
  ]);
  const [displayNumber] = await once(server.stdout, "data");
  const file = join(home, "screen.json");
  rmSync(file, { force: true });
  const env = {
    ...process.env,
    DISPLAY: `:${String(displayNumber).trim()}`,
    HOME: home,
    XDG_DATA_HOME: home,
    XDG_RUNTIME_DIR: home,
    WOZCRAFT_SCREEN_TEXT: file,
    WINIT_X11_SCALE_FACTOR: "1",
  };
  const program = spawn(PROGRAM, args, { env, cwd: home, stdio: ["ignore", "inherit", "inherit"] });
  const xdotool = (...args) =>
    execFileSync("xdotool", args.map(String), { env, encoding: "utf8" }).trim();

  await waitUntil(
    () => "the window",
    () => existsSync(file),
  );
  const window = xdotool("search", "--sync", "--onlyvisible", "--name", "WozCraft");
  xdotool(
    "windowmove",
    window,
    0,
    0,
    "windowsize",
    "--sync",
    window,
    ...size,
    "windowfocus",
    window,
  );
  let pointer = [1, 1];
  const user = createDriver({
    home,
    env,
    pid: program.pid,
    screen: () => {
      if (program.exitCode !== null) throw new Error(`the program ended with ${program.exitCode}`);
      return JSON.parse(readFileSync(file, "utf8"));
    },
    move: (x, y) => {
      pointer = [Math.round(x), Math.round(y)];
      xdotool("mousemove", ...pointer);
    },
    wake: () => xdotool("mousemove", pointer[0] + 1, pointer[1], "mousemove", ...pointer),
    click: () => xdotool("click", 1),
    wheel: () => xdotool("click", "--repeat", 5, 5),
    press: (key) => xdotool("key", KEYS[key] ?? key),
    keyDown: (key) => xdotool("keydown", KEYS[key]),
    keyUp: (key) => xdotool("keyup", KEYS[key]),
    type: (text) => xdotool("type", "--", text),
    xdotool,
    resize: (width, height) => xdotool("windowsize", "--sync", window, width, height),
    getTitle: () => xdotool("getwindowname", window),
    screenshot: (path) => execFileSync("import", ["-window", window, path], { env }),
    async [Symbol.asyncDispose]() {
      for (const child of [program, server]) {
        if (child.kill("SIGKILL")) await once(child, "exit");
      }
    },
  });
  await waitUntil(
    () => "the first frames",
    () => user.screen().frames > 8,
  );
  await user.press("Shift");
  return user;
}
