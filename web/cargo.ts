// Runs Cargo for the browser: `node web/cargo.ts clippy`, for example.

import { buildCEnvironment, prepareCLibraries, runProgram, TARGET } from "./tools.ts";

/** Lua nests C calls 200 deep, and a brain must not be able to overflow the stack with them. */
const STACK_BYTES = 4 << 20;

export function runCargo(command: string, ...args: string[]): void {
  const flags = [
    `-Lnative=${prepareCLibraries()}`,
    "-Clink-arg=-lc",
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
  ];
  const config = `target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
  runProgram(
    "cargo",
    [command, "--target", TARGET, "--config", config, ...args],
    buildCEnvironment(),
  );
}

if (import.meta.main) {
  const [command = "build", ...args] = process.argv.slice(2);
  runCargo(command, ...args);
}
