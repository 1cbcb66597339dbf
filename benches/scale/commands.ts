// The command line, as wall time for the whole process.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createTemporaryDirectory, PROGRAM, writeFile } from "../../tests/screens/files.ts";
import { buildInputs } from "./inputs.ts";

const FIELD = "--scenario boards/war/field.ron --seed 1";
const CLASS = "teams/war --scenario boards/war/bout.ron --seed 1 --games 2 --results class.jsonl";
const HALL = "boards/kanonball/hall.ron";

/** For each feature, its milliseconds. A fast one is the median of three runs. */
export function timeCommands(scale) {
  const cwd = createTemporaryDirectory();
  for (const [path, text] of Object.entries(buildInputs(scale))) writeFile(join(cwd, path), text);
  function runCommand(commandLine, input) {
    const startTime = performance.now();
    const result = spawnSync(PROGRAM, commandLine.split(" "), { cwd, input, maxBuffer: Infinity });
    // The team has faults for `check` to find.
    if (result.status !== (commandLine === "check mine" ? 1 : 0))
      throw new Error(`${commandLine}: ${result.stderr}`);
    return { ms: performance.now() - startTime, text: String(result.stdout) };
  }
  const timeOnce = (commandLine) => runCommand(commandLine).ms;
  const timeMedian = (commandLine, input) =>
    [0, 1, 2].map(() => runCommand(commandLine, input).ms).sort((a, b) => a - b)[1];
  const solve = "adventure solve adventure-draft.json";
  const { walkthrough } = JSON.parse(runCommand(`${solve} --json`).text);
  return {
    "`list`; the same input": timeMedian("list"),
    "`lesson start`; the same input": timeOnce("lesson start 1 lesson"),
    "`new --from`": timeOnce("new copy --from mine"),
    "`check` of the board": timeMedian("check boards/war/field.ron"),
    "`check` of the team": timeMedian("check mine"),
    "`match`": timeMedian(`match mine champion ${FIELD}`),
    "`match` with log, events, replay and link": timeMedian(
      `match mine champion ${FIELD} --log --events e.jsonl --replay a.wozreplay --link`,
    ),
    "`replay verify`": timeMedian("replay verify a.wozreplay"),
    "`replay show`": timeMedian("replay show a.wozreplay --at 600"),
    "`replay gif`": timeOnce("replay gif a.wozreplay"),
    "`duel`": timeOnce(`duel defend champion --seed 1 --games ${40 * scale}`),
    "`tournament`": timeOnce(`tournament ${CLASS}`),
    "`tournament`, resumed when whole": timeOnce(`tournament ${CLASS}`),
    "`merge --json`": timeOnce("merge class.jsonl --json"),
    "Kanonball `match`": timeMedian(
      `match planner starter --game kanonball --scenario ${HALL} --seed 1`,
    ),
    "`kanonball plan`": timeMedian(`kanonball plan ${HALL}`),
    "`check` of the adventure": timeMedian("check adventure-draft.json"),
    "`adventure solve`": timeMedian(solve),
    "`adventure map`": timeMedian("adventure map adventure-draft.json"),
    "`adventure play` of the walkthrough": timeMedian(
      "adventure play adventure-draft.json",
      walkthrough.join("\n"),
    ),
  };
}
