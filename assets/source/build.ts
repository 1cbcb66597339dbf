/** Writes the atlas, its index, the window icon and the title logo. */

import { writeFileSync } from "node:fs";
import { packAtlas } from "./atlas.ts";
import { title, windowIcon } from "./logo.ts";
import { encodePng, rasterizeSvg } from "./raster.ts";
import { sprites } from "./sprites.ts";

const MAX_ATLAS_BYTES = 500_000;

function writeAsset(name: string, content: Buffer | string): void {
  writeFileSync(new URL(`../${name}`, import.meta.url), content);
  console.log(`assets/${name}: ${content.length} bytes`);
}

const { bitmap, cells } = packAtlas(sprites);
const atlas = encodePng(bitmap);
if (atlas.length >= MAX_ATLAS_BYTES) {
  throw new Error(`the atlas takes ${atlas.length} bytes, and must be under ${MAX_ATLAS_BYTES}`);
}
writeAsset("sprites.png", atlas);
writeAsset("sprites.json", `${JSON.stringify(cells, null, 2)}\n`);
writeAsset("icon.png", encodePng(rasterizeSvg(windowIcon, 128, 128)));
writeAsset("title.png", encodePng(rasterizeSvg(title, 720, 180)));
