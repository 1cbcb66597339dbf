// Teams and scenarios on disk, and the command line that the screens are compared with.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAM = process.env.WOZCRAFT ?? join(TARGET, "debug", "wozcraft");

export const IDLE = "return function(info) return wait(1000) end";

export const createTemporaryDirectory = () => mkdtempSync(join(tmpdir(), "wozcraft é "));

export function writeFile(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

export function writeTeam(directory, brains = {}) {
  for (const role of ["player", "peon", "soldier"])
    writeFile(join(directory, `${role}.lua`), brains[role] ?? IDLE);
  return directory;
}

export const runWozcraft = (...args) =>
  execFileSync(PROGRAM, args, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

export const runMatch = (...args) => JSON.parse(runWozcraft("match", ...args, "--json"));

/** Hundreds of soldiers a side, far apart. */
export const CROWD = `(board: Drawn([${Array(20).fill(`"${"S".repeat(10)}....${"s".repeat(10)}"`)}]))`;
