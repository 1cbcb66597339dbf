/** The shared colors. Humans take the light ones and orcs the dark, so they differ in greyscale. */

export const OUTLINE_COLOR = "#1d1418";
export const WHITE = "#ffffff";
export const LINEN = "#f8f4e8";
export const STEEL = "#dde6f0";
export const BLUE = "#2f7bf0";
export const SKY = "#8cc8ff";
export const SKIN = "#ffd0a6";
export const STONE = "#e6e2d8";

export const RED = "#dc281e";
export const BLOOD = "#a3191a";
export const IRON = "#4d4a57";
export const BLADE = "#a4a9b6";
export const ORC_SKIN = "#4a9a26";
export const HIDE = "#7f4e2c";
export const LEATHER = "#42291f";
export const BONE = "#f4e8c6";

export const GOLD = "#ffcb2e";
export const CREAM = "#fff3b0";
export const FLAME = "#ff7a1a";
export const WOOD = "#a36c38";
export const PLANK = "#d9ab68";
export const ROCK = "#857c78";
export const SOIL = "#7d5836";

export const GRASS = "#759c59";
export const WATER = "#3576a8";
export const SAND = "#d3c088";

/** Blends two `#rrggbb` colors; `amount` is the share of the second. */
export function mixColors(from: string, to: string, amount: number): string {
  const mixChannel = (offset: number): string => {
    const a = Number.parseInt(from.slice(offset, offset + 2), 16);
    const b = Number.parseInt(to.slice(offset, offset + 2), 16);
    return Math.round(a + (b - a) * amount)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${mixChannel(1)}${mixChannel(3)}${mixChannel(5)}`;
}

/** The color in shade, which is cooler as well as darker. */
export function darkenColor(color: string, amount = 0.28): string {
  return mixColors(color, "#1e1840", amount);
}

/** The color in warm light. */
export function lightenColor(color: string, amount = 0.3): string {
  return mixColors(color, "#fffbe0", amount);
}
