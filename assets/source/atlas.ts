/** Packs the sprites into one padded grid. */

import { type Bitmap, rasterizeSvg } from "./raster.ts";
import { type Sprites, type Svg, translateTo } from "./svg.ts";

const COLUMN_COUNT = 16;
const SPRITE_SIZE = 64;
const PADDING = 8;
const CELL_SIZE = SPRITE_SIZE + 2 * PADDING;
/** The sprites that are tiled without gaps on the board. */
const TILE_NAME_PATTERN = /^(ground_|water_|shore_|floor_|wall$|solid$)/;

export interface Atlas {
  bitmap: Bitmap;
  cells: Record<string, number>;
}

/** Calls `visit` with each padding pixel's offset, and that of the nearest sprite pixel. */
function forEachPaddingPixel(visit: (offset: number, nearestOffset: number) => void): void {
  const clamp = (value: number): number =>
    Math.min(Math.max(value, PADDING), CELL_SIZE - PADDING - 1);
  for (let y = 0; y < CELL_SIZE; y++) {
    for (let x = 0; x < CELL_SIZE; x++) {
      const [offset, nearestOffset] = [
        (y * CELL_SIZE + x) * 4,
        (clamp(y) * CELL_SIZE + clamp(x)) * 4,
      ];
      if (offset !== nearestOffset) visit(offset, nearestOffset);
    }
  }
}

function renderCell(name: string, sprite: Svg): Buffer {
  const { pixels } = rasterizeSvg(translateTo(PADDING, PADDING, sprite), CELL_SIZE, CELL_SIZE);
  if (TILE_NAME_PATTERN.test(name)) {
    forEachPaddingPixel((offset, nearestOffset) =>
      pixels.copy(pixels, offset, nearestOffset, nearestOffset + 4),
    );
  } else {
    forEachPaddingPixel((offset) => {
      if (pixels[offset + 3] !== 0) throw new Error(`${name} overflows its ${SPRITE_SIZE} px box`);
    });
  }
  return pixels;
}

export function packAtlas(sprites: Sprites): Atlas {
  const entries = Object.entries(sprites);
  const width = COLUMN_COUNT * CELL_SIZE;
  const height = Math.ceil(entries.length / COLUMN_COUNT) * CELL_SIZE;
  const pixels = Buffer.alloc(width * height * 4);
  const cells: Record<string, number> = {};
  for (const [index, [name, sprite]] of entries.entries()) {
    const cell = renderCell(name, sprite);
    const [left, top] = [
      (index % COLUMN_COUNT) * CELL_SIZE,
      Math.floor(index / COLUMN_COUNT) * CELL_SIZE,
    ];
    for (let y = 0; y < CELL_SIZE; y++) {
      cell.copy(pixels, ((top + y) * width + left) * 4, y * CELL_SIZE * 4, (y + 1) * CELL_SIZE * 4);
    }
    cells[name] = index;
  }
  return { bitmap: { width, height, pixels }, cells };
}
