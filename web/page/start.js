// Checks the browser, loads the game, and connects it to the page.

import { FileStorage } from "./storage.js";
import {
  copyText,
  downloadFile,
  installClipboard,
  listenForUploads,
  openFileDialog,
} from "./transfer.js";

const loading = /** @type {HTMLElement} */ (document.querySelector("#loading"));
const status = /** @type {HTMLElement} */ (loading.querySelector("p"));
const progress = /** @type {HTMLProgressElement} */ (loading.querySelector("progress"));

/** The smallest module that uses `try_table`, which is how Lua's errors are compiled. */
const EXCEPTIONS_TEST_MODULE = Uint8Array.from(
  atob("AGFzbQEAAAABBAFgAAADAgEACggBBgAfQAALCw=="),
  (c) => c.charCodeAt(0),
);

/** @returns {string[]} */
function listMissingFeatures() {
  const features = {
    WebGL2: document.createElement("canvas").getContext("webgl2"),
    "WebAssembly exceptions": globalThis.WebAssembly?.validate(EXCEPTIONS_TEST_MODULE),
  };
  return Object.entries(features).flatMap(([name, isSupported]) => (isSupported ? [] : [name]));
}

/** @param {string} message */
function showError(message) {
  loading.hidden = false;
  progress.hidden = true;
  status.textContent = message;
}

/** @returns {Promise<Response>} */
async function fetchModule() {
  const response = await fetch(new URL("wozcraft_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`its module gave HTTP status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // The type is set here, so that the host need not know it.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body?.pipeThrough(counter), { headers });
}

/**
 * Keeps the browser from acting on keys that the game uses. Copy, paste and reload stay its own.
 * @param {KeyboardEvent} event
 */
function preventBrowserShortcut(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  const gameKeys = isCommand ? ["s", "z", "y", "a", "enter"] : ["tab", "f1", "/", "'"];
  if (gameKeys.includes(event.key.toLowerCase())) event.preventDefault();
}

/**
 * Calls back from a new task. A timer would wait 4 ms, or in a hidden tab a second.
 * @param {() => void} callback
 */
function scheduleTask(callback) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(null);
}

/**
 * @param {{ receiveFont: (bytes: Uint8Array) => void } & import("./transfer.js").Game} game
 * @returns {Promise<void>}
 */
async function loadCjkFont(game) {
  try {
    const response = await fetch(new URL("cjk-font.ttf", import.meta.url));
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    game.receiveFont(new Uint8Array(await response.arrayBuffer()));
  } catch (error) {
    game.receiveError("the font for Chinese and Japanese", `did not load: ${error}`);
  }
}

/** @returns {Promise<void>} */
async function start() {
  status.textContent = "Loading…";
  const storage = new FileStorage();
  const storageError = storage.load().catch((error) => error);
  const game = await import(new URL("wozcraft.js", import.meta.url).href);
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
  const getAddress = () => location.origin + location.pathname;
  const hooks = /** @type {{ wozcraftScreenText?: string }} */ (globalThis);
  const wozcraftPage = {
    listStoredPaths: storage.listPaths.bind(storage),
    readStoredFile: storage.read.bind(storage),
    writeStoredFile: storage.write.bind(storage),
    removeStoredFile: storage.write.bind(storage),
    openFileDialog,
    downloadFile: downloadFile.bind(null, game),
    copyText: copyText.bind(null, game),
    loadCjkFont: loadCjkFont.bind(null, game),
    scheduleTask,
    getAddress,
    isScreenTextRequested: () => "wozcraftScreenText" in hooks,
    /** @param {string} json */
    publishScreenText: (json) => {
      hooks.wozcraftScreenText = json;
    },
    hideLoadingScreen: () => {
      loading.hidden = true;
      canvas.focus();
    },
  };
  const openLink = () => {
    if (location.hash.length <= 1) return;
    game.receiveLink(location.href);
    // Otherwise a reload would return to this match.
    history.replaceState(null, "", getAddress() + location.search);
  };
  Object.assign(globalThis, { wozcraftPage });
  installClipboard();
  const [module_or_path, error] = await Promise.all([fetchModule(), storageError]);
  await game.default({ module_or_path });
  storage.setListener(game);
  openLink();
  if (error) setTimeout(() => storage.reportError(error));
  listenForUploads(game);
  addEventListener("hashchange", openLink);
  addEventListener("keydown", preventBrowserShortcut);
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      showError("The game has crashed. Reload the page: your edits are kept.");
    }
  });
}

const missingFeatures = listMissingFeatures();
if (missingFeatures.length > 0) {
  showError(`This browser lacks ${missingFeatures.join(" and ")}, which WozCraft needs.`);
} else {
  await start().catch((error) => showError(`The game could not be loaded: ${error.message}`));
}
