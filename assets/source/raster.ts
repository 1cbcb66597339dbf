/** Turns SVG into straight-alpha pixels, and pixels into PNG. */

import { crc32, deflateSync } from "node:zlib";
import { Resvg } from "@resvg/resvg-js";
import type { Svg } from "./svg.ts";

/** Rows of RGBA bytes, with straight alpha. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Buffer;
}

export function rasterizeSvg(content: Svg, width: number, height: number): Bitmap {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" stroke-linejoin="round" stroke-linecap="round">${content}</svg>`;
  const { pixels } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  unpremultiplyAlpha(pixels);
  return { width, height, pixels };
}

/**
 * Undoes resvg's premultiplied alpha. Empty pixels take the mean color of the sprite's soft
 * edge, so that filtering draws no dark fringe round a light sprite.
 */
function unpremultiplyAlpha(pixels: Buffer): void {
  for (let channel = 0; channel < 3; channel++) {
    let [edgeColor, edgeAlpha] = [0, 0];
    for (let offset = 0; offset < pixels.length; offset += 4) {
      const alpha = pixels.readUInt8(offset + 3);
      if (alpha === 0 || alpha === 255) continue;
      const value = pixels.readUInt8(offset + channel);
      edgeColor += value;
      edgeAlpha += alpha;
      pixels[offset + channel] = Math.min(255, Math.round((value * 255) / alpha));
    }
    const matte = edgeAlpha === 0 ? 0 : Math.round((edgeColor * 255) / edgeAlpha);
    for (let offset = 0; offset < pixels.length; offset += 4) {
      if (pixels[offset + 3] === 0) pixels[offset + channel] = matte;
    }
  }
}

function encodeChunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, "latin1");
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Encodes 8-bit RGBA. Rows are left unfiltered, which packs flat colors best. */
export function encodePng({ width, height, pixels }: Bitmap): Buffer {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  header.set([8, 6], 8);
  const stride = width * 4;
  const rows = Buffer.alloc((stride + 1) * height);
  for (let y = 0; y < height; y++) {
    pixels.copy(rows, y * (stride + 1) + 1, y * stride, (y + 1) * stride);
  }
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    encodeChunk("IHDR", header),
    encodeChunk("IDAT", deflateSync(rows, { level: 9, memLevel: 9 })),
    encodeChunk("IEND", Buffer.alloc(0)),
  ]);
}
