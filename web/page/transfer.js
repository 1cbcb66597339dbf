// Uploads, downloads and the clipboard: the page's half of src/gui/platform/web.rs.

/**
 * @typedef {object} Game
 * @property {(paths: string[], contents: Uint8Array[], isDrop: boolean) => void} receiveFiles
 * @property {(message: string) => void} receiveInfo
 * @property {(subject: string, message: string, hint?: string) => void} receiveError
 * @typedef {{ path: string, file: File }} Upload
 */

const MAX_FILE_COUNT = 50_000;
const MAX_BYTES = 256 << 20;
/** Of any other file in a directory, the game needs only the name. */
const READABLE_EXTENSION = /\.(lua|json|dot|gv|xml|zip|tar|tgz|gz)$/i;

/**
 * @param {Game} game
 * @param {Upload[] | Promise<Upload[]>} pendingUploads
 * @param {boolean} isDrop
 * @returns {Promise<void>}
 */
async function sendUploads(game, pendingUploads, isDrop) {
  try {
    const uploads = await pendingUploads;
    const blobs = uploads.map(({ path, file }) =>
      !path.includes("/") || READABLE_EXTENSION.test(path) ? file : new Blob(),
    );
    const byteCount = blobs.reduce((sum, blob) => sum + blob.size, 0);
    if (uploads.length === 0) throw new Error("has no files");
    if (uploads.length > MAX_FILE_COUNT || byteCount > MAX_BYTES) {
      throw new Error(`is over the limit of ${MAX_FILE_COUNT} files or ${MAX_BYTES >> 20} MiB`);
    }
    const buffers = await Promise.all(blobs.map((blob) => blob.arrayBuffer()));
    const contents = buffers.map((buffer) => new Uint8Array(buffer));
    game.receiveFiles(
      uploads.map(({ path }) => path),
      contents,
      isDrop,
    );
  } catch (error) {
    game.receiveError("the upload", /** @type {Error} */ (error).message);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Upload>}
 */
async function* walkEntry(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield { path: entry.fullPath.slice(1), file: await new Promise(file.file.bind(file)) };
  } else if (entry.name !== ".git") {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const children = await new Promise(reader.readEntries.bind(reader));
      if (children.length === 0) return;
      for (const child of children) yield* walkEntry(child);
    }
  }
}

const fileInput = /** @type {HTMLInputElement} */ (document.querySelector("#files"));

/**
 * @param {string} accept
 * @param {boolean} webkitdirectory
 */
export function openFileDialog(accept, webkitdirectory) {
  // With its old value, choosing the same file again would be no change.
  Object.assign(fileInput, { accept, webkitdirectory, value: "" }).click();
}

/**
 * Passes chosen and dropped files on to the game.
 * @param {Game} game
 */
export function listenForUploads(game) {
  fileInput.addEventListener("change", () => {
    const files = [...(fileInput.files ?? [])];
    const uploads = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    if (uploads.length > 0 || fileInput.webkitdirectory) sendUploads(game, uploads, false);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const groups = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return Array.fromAsync(walkEntry(entry));
      return file ? [{ path: file.name, file }] : [];
    });
    sendUploads(
      game,
      Promise.all(groups).then((uploads) => uploads.flat()),
      true,
    );
  });
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function downloadFile(game, name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  queueMicrotask(() => game.receiveInfo(`Downloaded ${name}`));
}

/**
 * A page that is served over plain HTTP, as on a school's network, has no `navigator.clipboard`,
 * which egui's text fields call without checking.
 */
export function installClipboard() {
  /** @param {string} value */
  async function writeText(value) {
    const focusedElement = /** @type {HTMLElement | null} */ (document.activeElement);
    const area = Object.assign(document.createElement("textarea"), {
      value,
      className: "offscreen",
    });
    // The game would otherwise take this for the user's own Ctrl+C.
    area.addEventListener("copy", (event) => event.stopPropagation());
    document.body.appendChild(area).select();
    const isCopied = document.execCommand("copy");
    area.remove();
    focusedElement?.focus();
    if (!isCopied) throw new Error("the browser refused");
  }
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

/**
 * @param {Game} game
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copyText(game, text) {
  try {
    // Changing the focus during the game's frame would reenter its event loop.
    await Promise.resolve();
    await navigator.clipboard.writeText(text);
    game.receiveInfo("Copied to the clipboard.");
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    game.receiveError(
      "the clipboard",
      `was not written: ${reason}`,
      "select the text, and press Ctrl+C",
    );
  }
}
