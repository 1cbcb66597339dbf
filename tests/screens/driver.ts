// A user who finds things on the screen by their text. The window and the browser each supply a backend.

import { setTimeout as sleep } from "node:timers/promises";

/** Software rendering on a busy machine is slow, and nothing here measures time. */
export const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 90_000);

const isMatch = (text, expected) =>
  typeof expected === "string" ? text === expected : expected.test(text);

export async function waitUntil(describe, predicate) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const result = await predicate();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${await describe()}`);
    await sleep(60);
  }
}

export function createDriver(backend) {
  const listTexts = async () => (await backend.screen())?.texts ?? [];
  const findAll = async (expected) =>
    (await listTexts()).filter(({ text }) => isMatch(text, expected));

  /** Waits until the program has drawn a frame that began after `action`. */
  async function runAndSettle(action) {
    await action();
    for (const offset of [0, 1]) {
      const before = (await backend.screen()).frames;
      await waitUntil(
        () => "another frame",
        async () => {
          await backend.wake(offset);
          return (await backend.screen()).frames > before;
        },
      );
    }
  }

  async function find(expected, index = 0) {
    const describeScreen = async () =>
      `${expected} among\n${(await listTexts()).map(({ text }) => text.slice(0, 80)).join("\n")}`;
    return waitUntil(describeScreen, async () =>
      (await findAll(expected)).sort((a, b) => a.x - b.x || a.y - b.y).at(index),
    );
  }

  async function clickAt({ x, y }) {
    const { scale } = await backend.screen();
    await runAndSettle(() => backend.move(x * scale, y * scale));
    await runAndSettle(() => backend.click());
  }

  return {
    ...backend,
    findAll,
    find,
    clickAt,
    /** A panel or a menu takes a frame to find its size, so it looks twice. */
    async click(expected, index) {
      await find(expected, index);
      await runAndSettle(() => {});
      await clickAt(await find(expected, index));
    },
    /** As a person does, it holds modifiers for longer than a frame. */
    async press(keys) {
      const [key, ...modifiers] = keys.split("+").reverse();
      for (const modifier of modifiers) await runAndSettle(() => backend.keyDown(modifier));
      await runAndSettle(() => backend.press(key));
      for (const modifier of modifiers) await runAndSettle(() => backend.keyUp(modifier));
    },
    /** Turns the wheel at `position`, far enough to reach the end of a short list. */
    async scroll(position) {
      await runAndSettle(() => backend.move(position.x, position.y));
      for (let turn = 0; turn < 3; turn++) await runAndSettle(() => backend.wheel());
    },
    type: (text) => runAndSettle(() => backend.type(text)),
    readText: async (expected, index) => (await find(expected, index)).text,
    waitUntilGone: (expected) =>
      waitUntil(
        () => `${expected} to disappear`,
        async () => (await findAll(expected)).length === 0,
      ),
  };
}
