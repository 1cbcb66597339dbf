// Builds the browser's game into web/dist, with the Cargo profile that the argument names.

import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCargo } from "./cargo.ts";
import { installWasmBindgen, ROOT, readOutput, runProgram, TARGET } from "./tools.ts";

const DIST_DIRECTORY = join(ROOT, "web", "dist");
const [profile = "web"] = process.argv.slice(2);

runCargo("build", "--profile", profile, "--locked", "--bin", "wozcraft");
const metadata = JSON.parse(readOutput("cargo", ["metadata", "--format-version=1", "--no-deps"]));
const modulePath = join(metadata.target_directory, TARGET, profile, "wozcraft.wasm");

rmSync(DIST_DIRECTORY, { recursive: true, force: true });
runProgram(installWasmBindgen(), [
  "--target",
  "web",
  "--no-typescript",
  "--remove-name-section",
  "--out-dir",
  DIST_DIRECTORY,
  modulePath,
]);
cpSync(join(ROOT, "web", "page"), DIST_DIRECTORY, { recursive: true });
cpSync(join(ROOT, "assets", "icon.png"), join(DIST_DIRECTORY, "icon.png"));

// The page fetches this font only when it has Chinese or Japanese text to show.
const fontPackage = join(ROOT, "node_modules", "@expo-google-fonts", "noto-sans-sc");
cpSync(
  join(fontPackage, "400Regular", "NotoSansSC_400Regular.ttf"),
  join(DIST_DIRECTORY, "cjk-font.ttf"),
);
cpSync(join(fontPackage, "LICENSE_FONT"), join(DIST_DIRECTORY, "cjk-font-license.txt"));

// A server that compresses the module does not report its uncompressed size.
const pagePath = join(DIST_DIRECTORY, "index.html");
const moduleBytes = statSync(join(DIST_DIRECTORY, "wozcraft_bg.wasm")).size;
writeFileSync(
  pagePath,
  readFileSync(pagePath, "utf8").replace("MODULE_BYTES", String(moduleBytes)),
);
console.log(`Built web/dist. "npm run serve" serves it.`);
