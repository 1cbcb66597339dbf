// Serves web/dist on loopback: `npm run serve [PORT]`.

import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

const distDirectory = join(import.meta.dirname, "dist");
const port = Number(process.argv[2] ?? 8080);

if (existsSync(distDirectory)) {
  createServer(sirv(distDirectory, { dev: true })).listen(port, "127.0.0.1", () => {
    console.log(`http://127.0.0.1:${port}/`);
  });
} else {
  console.error(`There is no web/dist yet. "npm run web" builds it.`);
  process.exitCode = 1;
}
