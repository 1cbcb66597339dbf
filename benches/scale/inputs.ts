// Everything that a user can make larger, at its usual size and at ten times that.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const SCALES = [1, 10];

const BRAINS = join(import.meta.dirname, "..", "..", "brains");
const generateArray = (count, generate) =>
  Array.from({ length: count }, (_, index) => generate(index));

/** `raider`, whose player also has 300 lines for each scale, 10 of which fault in turn. */
function buildTeam(scale) {
  const directory = join(BRAINS, "raider");
  const files = Object.fromEntries(
    readdirSync(directory).map((file) => [file, readFileSync(join(directory, file), "utf8")]),
  );
  const rule = (n) =>
    `rules[${n + 1}] = function(info)\n  return info.${n % 10 ? "time" : "missing"} + ${n}\nend`;
  const player = `local play, rules, turn = require("play"), {}, 0
${generateArray(100 * scale, rule).join("\n")}
return function(info)
  play(info)
  turn = turn % #rules + 1
  print(rules[turn](info))
end\n`;
  return { ...files, "play.lua": files["player.lua"], "player.lua": player };
}

/** 1,000 squares for each scale. */
function buildBoard(scale) {
  const side = Math.round(Math.sqrt(1024 * scale));
  const resources = `resource_squares: ${100 * scale}, patches: ${4 * scale}`;
  return `(board: Random(width: ${side}, height: ${side}, ${resources}), timeout_secs: 600)`;
}

/** One submission of a class. Every tenth does not compile, and every tenth faults. */
const buildSubmission = (n) => ({
  "player.lua": `return function(info) ${n % 10 === 3 ? "if" : ""} ${n % 3 ? "train('peon')" : ""} end`,
  "peon.lua": `return function(info) return ${n % 10 === 7 ? "info.a.b" : `DIRECTIONS[${1 + (n % 8)}]`} end`,
  "soldier.lua": "return function(info) end",
});

/** 120 nodes for each scale, and as many players as fit in its height. */
function buildArena(scale) {
  const [width, height] = [15, 8].map((side) => Math.round(side * Math.sqrt(scale)));
  const square = (x, y) => (x % 5 === 3 && y % 4 === 1 && x < width - 3 ? "O" : ".");
  const rows = generateArray(
    height,
    (y) => `"${generateArray(width, (x) => square(x, y)).join("")}"`,
  );
  const letter = (x) => String.fromCharCode(97 + (x % 26));
  const node = (x, y) => `"${x < 26 ? "" : letter(Math.floor(x / 26) - 1)}${letter(x)}${y + 1}"`;
  const player = (team, x) => (n) =>
    `(name: "${team}${n}", body: Meso, team: ${team}, node: ${node(x, 2 * n)})`;
  const count = Math.floor(height / 2);
  const players = [
    ...generateArray(count, player("Red", 1)),
    ...generateArray(count, player("Blue", width - 2)),
  ];
  const goals = `(node: ${node(0, count)}, team: Red), (node: ${node(width - 1, count)}, team: Blue)`;
  const ball = node(Math.floor(width / 2), 0);
  return `(grid: (rows: [${rows}]), goals: [${goals}], players: [${players}], ball: At(${ball}))`;
}

/** A corridor of 50 rooms for each scale. Each holds the key to the next. */
function buildAdventure(scale) {
  const count = 50 * scale;
  const room = (id) => ({
    id,
    name: `Room ${id}`,
    points: 1,
    to_drop: [],
    descs: [{ itemids: [], desc: `This is room ${id}.` }],
    exits: [
      { direction: "north", room: id + 1, to_unlock: [id] },
      { direction: "south", room: id - 1, to_unlock: [] },
    ].filter(({ room }) => room >= 0 && room < count),
  });
  return JSON.stringify({
    rooms: generateArray(count, room),
    items: generateArray(count, (id) => ({ id, name: `key ${id}`, desc: "A key.", points: 0 })),
    start: 0,
    starting_inventory: [],
    item_locs: generateArray(count, (id) => ({ item_id: id, room_id: id })),
    winning_message: "The end.",
  });
}

/** Each file's text, by its path in the program's own directory. */
export function buildInputs(scale) {
  const prefixPaths = (directory, files) =>
    Object.entries(files).map(([file, text]) => [`${directory}/${file}`, text]);
  const students = generateArray(24 * scale, (n) =>
    prefixPaths(`teams/war/student-${n}`, buildSubmission(n)),
  );
  return Object.fromEntries([
    ...prefixPaths("mine", buildTeam(scale)),
    ...students.flat(),
    ["boards/war/field.ron", buildBoard(scale)],
    ["boards/war/bout.ron", `(board: Drawn(["HP$.$ph"]), timeout_secs: 6)`],
    ["boards/kanonball/hall.ron", buildArena(scale)],
    ["board-draft.ron", buildBoard(scale)],
    ["adventure-draft.json", buildAdventure(scale)],
  ]);
}
