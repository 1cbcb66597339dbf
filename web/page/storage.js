// The user's files, in IndexedDB: the page's half of src/gui/platform/web_files.rs.
//
// The game reads and writes a copy in memory. Each write is then committed to the database, and
// announced to the other tabs, which read that file again.

/**
 * @typedef {object} StorageListener
 * @property {(path: string, exists: boolean) => void} receiveChange
 * @property {(subject: string, message: string, hint?: string) => void} receiveError
 */

const DATABASE_NAME = "wozcraft";
const STORE_NAME = "files";
/** Version 1 stored each file in `localStorage`, under this prefix and its path. */
const LOCAL_STORAGE_PREFIX = "wozcraft:";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function awaitRequest(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<unknown>}
 */
function awaitTransaction(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const request = indexedDB.open(DATABASE_NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
  return awaitRequest(request);
}

export class FileStorage {
  /** @type {Map<string, Uint8Array>} */
  #files = new Map();
  /** @type {Map<string, symbol>} The paths that the database lacks, each with its latest change. */
  #uncommitted = new Map();
  /** @type {string[]} The paths that the current task has changed. */
  #batch = [];
  /** @type {string[][]} Each is retried by itself, so that one large file blocks no other. */
  #failedBatches = [];
  /** Until the database has been read, a write could replace a file that the game does not know of. */
  #isLoaded = false;
  #channel = new BroadcastChannel(DATABASE_NAME);
  #database = openDatabase();
  /** @type {StorageListener | undefined} */
  #listener;

  /**
   * Reads the database, and moves the files of version 1 into it.
   * @returns {Promise<void>}
   */
  async load() {
    this.#channel.onmessage = ({ data }) => this.#reload(data);
    addEventListener("beforeunload", (event) => {
      if (this.#uncommitted.size > 0) event.preventDefault();
    });
    const store = (await this.#database).transaction(STORE_NAME).objectStore(STORE_NAME);
    const [paths, contents] = await Promise.all([
      awaitRequest(store.getAllKeys()),
      awaitRequest(store.getAll()),
    ]);
    for (const [index, path] of paths.entries()) this.#files.set(String(path), contents[index]);
    this.#isLoaded = true;
    await this.#migrateLocalStorage();
  }

  /**
   * Removes each file from `localStorage` only once the database has it. A tab that still runs
   * version 1 may write a file again later: that copy goes to `recovered/`.
   * @returns {Promise<void>}
   */
  async #migrateLocalStorage() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(LOCAL_STORAGE_PREFIX));
    for (const key of keys) {
      const [path, text] = [key.slice(LOCAL_STORAGE_PREFIX.length), localStorage[key]];
      const stored = this.#files.get(path);
      const isFree = !stored || new TextDecoder().decode(stored) === text;
      const destination = isFree ? path : `recovered/${Date.now()}-${path.replaceAll("/", "-")}`;
      this.#files.set(destination, new TextEncoder().encode(text));
      this.#uncommitted.set(destination, Symbol());
    }
    await this.#commit([...this.#uncommitted.keys()]);
    for (const key of keys) localStorage.removeItem(key);
  }

  /** @param {StorageListener} listener */
  setListener(listener) {
    this.#listener = listener;
  }

  /** @returns {string[]} */
  listPaths() {
    return [...this.#files.keys()];
  }

  /**
   * @param {string} path
   * @returns {Uint8Array | undefined}
   */
  read(path) {
    return this.#files.get(path);
  }

  /**
   * All the writes of one task are committed together.
   * @param {string} path
   * @param {Uint8Array | undefined} bytes `undefined` removes the file.
   */
  write(path, bytes) {
    // `bytes` is a view of the game's memory.
    this.#setFile(path, bytes?.slice());
    this.#uncommitted.set(path, Symbol());
    if (this.#batch.push(path) === 1) queueMicrotask(() => this.#commitBatches());
  }

  #commitBatches() {
    for (const paths of [this.#batch.splice(0), ...this.#failedBatches.splice(0)]) {
      this.#commit(paths).catch((error) => {
        // Of a file that is edited again and again, only the latest batch is kept.
        const isSuperseded = this.#failedBatches.some((batch) =>
          paths.every((it) => batch.includes(it)),
        );
        if (!isSuperseded) this.#failedBatches.push(paths);
        this.reportError(error);
      });
    }
  }

  /** @param {Error} error */
  reportError(error) {
    const message = error?.name === "QuotaExceededError" ? "is full" : `failed: ${error?.message}`;
    const hint = "your work lasts until the page is closed: export it on the My files screen";
    this.#listener?.receiveError("this browser's storage", message, hint);
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes
   */
  #setFile(path, bytes) {
    if (bytes) this.#files.set(path, bytes);
    else this.#files.delete(path);
  }

  /**
   * @param {string[]} paths
   * @returns {Promise<void>}
   */
  async #commit(paths) {
    const transaction = (await this.#database).transaction(STORE_NAME, "readwrite");
    if (!this.#isLoaded) throw new Error("it could not be read");
    const store = transaction.objectStore(STORE_NAME);
    const changes = new Map(paths.map((path) => [path, this.#uncommitted.get(path)]));
    for (const [path] of changes) {
      const bytes = this.#files.get(path);
      if (bytes) store.put(bytes, path);
      else store.delete(path);
    }
    transaction.commit();
    await awaitTransaction(transaction);
    for (const [path, change] of changes) {
      if (this.#uncommitted.get(path) === change) this.#uncommitted.delete(path);
    }
    this.#channel.postMessage([...changes.keys()]);
  }

  /**
   * @param {string[]} paths
   * @returns {Promise<void>}
   */
  async #reload(paths) {
    const store = (await this.#database).transaction(STORE_NAME).objectStore(STORE_NAME);
    const contents = await Promise.all(paths.map((path) => awaitRequest(store.get(path))));
    for (const [index, path] of paths.entries()) {
      if (this.#uncommitted.has(path)) continue;
      this.#setFile(path, contents[index]);
      this.#listener?.receiveChange(path, this.#files.has(path));
    }
  }
}
