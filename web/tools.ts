// Fetches what the browser build needs into web/tools, once.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const TARGET = "wasm32-unknown-unknown";

const TOOLS_DIRECTORY = join(import.meta.dirname, "tools");
const ZIG_VERSION = "0.17.1";
const ZIG = join(TOOLS_DIRECTORY, `zig-${ZIG_VERSION}`, "ziglang");
/** Lua raises errors with longjmp, which wasm can only do through exceptions. */
const C_FLAGS = ["-target", "wasm32-wasi", "-mexception-handling", "-fno-sanitize=undefined"];

export function runProgram(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  execFileSync(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
}

export function readOutput(program: string, args: string[]): string {
  return execFileSync(program, args, { cwd: ROOT, encoding: "utf8" }).trim();
}

/** The environment in which Cargo compiles Lua's C with Zig. */
export function buildCEnvironment(): NodeJS.ProcessEnv {
  if (!existsSync(ZIG)) {
    const python = process.platform === "win32" ? "py" : "python3";
    runProgram(python, [
      "-m",
      "pip",
      "install",
      "--target",
      join(ZIG, ".."),
      `ziglang==${ZIG_VERSION}`,
    ]);
  }
  return {
    PATH: ZIG + delimiter + process.env.PATH,
    ZIG_GLOBAL_CACHE_DIR: join(TOOLS_DIRECTORY, "zig-cache"),
    CC_wasm32_unknown_unknown: "zig cc",
    AR_wasm32_unknown_unknown: "zig ar",
    CFLAGS_wasm32_unknown_unknown: C_FLAGS.join(" "),
  };
}

/** Builds the C libraries that Lua links to, and returns their directory. */
export function prepareCLibraries(): string {
  // The second target is only for its libc.
  runProgram("rustup", ["target", "add", TARGET, "wasm32-wasip1"]);
  const directory = join(TOOLS_DIRECTORY, "lib");
  const resolveInDirectory = (name: string): string => join(directory, name);
  if (existsSync(resolveInDirectory("libsetjmp.a"))) return directory;
  mkdirSync(directory, { recursive: true });

  const wasi = readOutput("rustc", ["--print", "target-libdir", "--target", "wasm32-wasip1"]);
  copyFileSync(join(wasi, "self-contained", "libc.a"), resolveInDirectory("libc.a"));
  writeFileSync(resolveInDirectory("libwasi-emulated-signal.a"), "!<arch>\n");

  const runZig = (...args: string[]): void => runProgram("zig", args, buildCEnvironment());
  const runtime = join(ZIG, "lib/libc/wasi/libc-top-half/musl/src/setjmp/wasm32/rt.c");
  const setjmpFlags = ["-mllvm", "-wasm-enable-sjlj", "-mllvm", "-wasm-use-legacy-eh=false"];
  writeFileSync(
    resolveInDirectory("tag.s"),
    ".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n",
  );
  runZig("cc", ...C_FLAGS, ...setjmpFlags, "-O2", "-c", runtime, "-o", resolveInDirectory("rt.o"));
  runZig("cc", ...C_FLAGS, "-c", resolveInDirectory("tag.s"), "-o", resolveInDirectory("tag.o"));
  runZig(
    "ar",
    "rcs",
    resolveInDirectory("libsetjmp.a"),
    resolveInDirectory("rt.o"),
    resolveInDirectory("tag.o"),
  );
  return directory;
}

/** Installs the wasm-bindgen that matches the library in Cargo.lock, and returns its path. */
export function installWasmBindgen(): string {
  const lock = readFileSync(join(ROOT, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(lock)?.[1];
  const root = join(TOOLS_DIRECTORY, `wasm-bindgen-${version}`);
  if (!existsSync(join(root, "bin"))) {
    const crate = [`wasm-bindgen-cli@${version}`, "--locked", "--bin", "wasm-bindgen"];
    // It runs for seconds, so it is not worth minutes of optimising.
    runProgram("cargo", ["install", ...crate, "--root", root], {
      CARGO_PROFILE_RELEASE_OPT_LEVEL: "1",
    });
  }
  return join(root, "bin", "wasm-bindgen");
}
