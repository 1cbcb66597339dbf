/** The title logo and the window icon. */

import { drawFootmanHead, SWORD } from "./humans.ts";
import { AXE, drawGruntHead } from "./orcs.ts";
import { BLOOD, BLUE, CREAM, darkenColor, GOLD, OUTLINE_COLOR, RED } from "./palette.ts";
import {
  applyTransform,
  buildEllipse,
  buildRect,
  clipToPath,
  drawOutlined,
  drawShaded,
  drawShape,
  fillPath,
  type Path,
  placeAt,
  type Svg,
  strokePath,
  translateTo,
} from "./svg.ts";

/** The letters of "WozCraft", each with its width. They stand on y = 0; capitals are 100 tall. */
const LETTERS: [Path, number][] = [
  [
    "M-4 -100H32L27 -91L35 -45L47 -82H61L73 -45L81 -91L76 -100H112L104 -89L86 0H65L54 -38L43 0H22L4 -89Z",
    98,
  ],
  ["M16 -68H44L60 -52V-16L44 0H16L0 -16V-52ZM25 -50L21 -46V-22L25 -18H35L39 -22V-46L35 -50Z", 66],
  ["M2 -68H56V-52L26 -18H44L57 -26V0H0V-16L30 -50H14L2 -43Z", 64],
  ["M22 -100H58L70 -104V-68L54 -79H32L24 -70V-30L32 -21H54L70 -32V-10L58 0H22L0 -22V-78Z", 76],
  ["M-2 -68H23V-58L35 -69H49V-44H33L24 -36V-10L29 0H-2L3 -10V-58Z", 53],
  [
    "M6 -68H41L55 -54V-10L61 0H36V-7L28 0H11L0 -11V-31L11 -41H34V-47L30 -51H16L4 -45ZM23 -27L20 -24V-19L23 -16H30L34 -20V-27Z",
    63,
  ],
  ["M8 -84L24 -100H50V-78L43 -82H33L29 -78V-68H44V-50H29V-10L34 0H3L8 -10V-50H0V-68H8Z", 50],
  ["M8 -80L29 -92V-68H46V-50H29V-23L33 -19H39L47 -24V-7L39 0H22L8 -14V-50H0V-68H8Z", 47],
];

/** Paints every letter of the word in the same way. */
function drawWord(paint: (outline: Path) => Svg): Svg {
  let x = 0;
  return LETTERS.map(([outline, width]) => {
    x += width;
    return translateTo(x - width, 0, paint(outline));
  }).join("");
}

const GILDING = `<linearGradient id="gilding" gradientUnits="userSpaceOnUse" x2="0" y1="-100" y2="0"><stop stop-color="${CREAM}"/><stop offset=".58" stop-color="${GOLD}"/><stop offset=".6" stop-color="#f5a81e"/><stop offset="1" stop-color="#dd7414"/></linearGradient>`;

function drawGildedLetter(outline: Path): Svg {
  return (
    fillPath(outline, "url(#gilding)") +
    clipToPath(
      outline,
      translateTo(-1.5, -2, strokePath(outline, "#a34a0e", 3, 0.7)),
      translateTo(1, 1.5, strokePath(outline, "#fffbe6", 2.4)),
    )
  );
}

const HUMAN_CREST: Svg = drawOutlined(
  placeAt([-4, 10], 18, 1.38, SWORD),
  drawShaded("M-14 -9Q0 -14 14 -9V7Q14 17 0 24Q-14 17 -14 7Z", GOLD, 1),
  drawShaded(
    "M-12 -7.5Q0 -12 12 -7.5V7Q12 15.5 0 21.5Q-12 15.5 -12 7Z",
    darkenColor(BLUE, 0.35),
    1.5,
  ),
  placeAt([0, 4], 0, 1.05, drawFootmanHead(true)),
);

const ORC_CREST: Svg = drawOutlined(
  applyTransform("scale(-1 1)", placeAt([-9, 12], 12, 1.35, AXE)),
  drawShaded(buildEllipse(0, 5, 15.5), BLOOD, 1),
  drawShaded(buildEllipse(0, 5, 13), RED, 1.5),
  placeAt([-1, 6], 0, 0.95, drawGruntHead(true)),
);

/** 720 by 180. */
export const title: Svg = [
  GILDING,
  placeAt([57, 92], 0, 3, HUMAN_CREST),
  applyTransform("translate(661 92) scale(-3 3)", ORC_CREST),
  placeAt(
    [120, 134],
    0,
    0.925,
    translateTo(
      0,
      7,
      drawWord((outline) => strokePath(outline, OUTLINE_COLOR, 14)),
    ),
    drawWord((outline) => strokePath(outline, OUTLINE_COLOR, 14)),
    translateTo(
      0,
      6,
      drawWord((outline) => strokePath(outline, "#7a3510", 4) + fillPath(outline, "#7a3510")),
    ),
    drawWord(drawGildedLetter),
  ),
  drawOutlined(
    drawShape("M130 156L352 151V163Z", BLUE),
    drawShape("M590 156L368 151V163Z", RED),
    drawShaded("M360 146L372 157L360 168L348 157Z", GOLD, 2),
  ),
].join("");

const BADGE: Path = buildRect(5, 5, 118, 118, 24);

/** 128 by 128: the two races, face to face. */
export const windowIcon: Svg = [
  clipToPath(
    BADGE,
    fillPath(BADGE, darkenColor(BLUE, 0.3)),
    fillPath("M78 0H128V128H50Z", darkenColor(RED, 0.15)),
    strokePath("M78 0L50 128", GOLD, 4),
    placeAt([41, 46], 0, 2.3, drawOutlined(drawFootmanHead(true))),
    applyTransform("translate(92 94) scale(-2.2 2.2)", drawOutlined(drawGruntHead(true))),
  ),
  strokePath(BADGE, OUTLINE_COLOR, 9),
  strokePath(BADGE, GOLD, 4),
].join("");
