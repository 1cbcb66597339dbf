// Times each feature at the usual size and at ten times that. Arguments select the benchmarks.

import { openSite } from "../../tests/screens/browser.ts";
import { timeCommands } from "./commands.ts";
import { SCALES } from "./inputs.ts";
import { measureScreens, openInPage, openInWindow } from "./screens.ts";

async function printTable(headings, measure, format) {
  const columns = [];
  for (const scale of SCALES) columns.push(await measure(scale));
  console.log(`| Feature | ${headings.join(" | ")} |`);
  for (const feature of Object.keys(columns[0])) {
    console.log(`| ${feature} | ${columns.map((it) => format(it[feature])).join(" | ")} |`);
  }
}

const printScreenTable = (open) =>
  printTable(
    ["Usual, s", "Frame, ms", "Ten times, s", "Frame, ms"],
    async (scale) => {
      await using user = await open(scale);
      return await measureScreens(user);
    },
    ({ seconds, frame }) => `${seconds.toFixed(1)} | ${frame.toFixed(0)}`,
  );

const BENCHMARKS = {
  commands: () => printTable(["Usual, ms", "Ten times, ms"], timeCommands, (ms) => ms.toFixed(0)),
  window: () => printScreenTable(openInWindow),
  async page() {
    const site = await openSite();
    await printScreenTable((scale) => openInPage(site, scale)).finally(site.close);
  },
};

const selectedParts = process.argv.slice(2);
for (const name of selectedParts.length > 0 ? selectedParts : Object.keys(BENCHMARKS)) {
  console.log(`\n## ${name}`);
  await BENCHMARKS[name]();
}
