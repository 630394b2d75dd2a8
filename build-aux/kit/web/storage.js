// Keeps the preference folder, which is in memory, in an IndexedDB database of this game's own.
// Each file is stored by itself when it changes. Emscripten's IDBFS mirrors a whole folder instead,
// so a second tab would delete the saves of the first.
'use strict';

class SavedFiles {
  static FOLDER = '/libsdl/'; // where SDL_GetPrefPath makes its folders
  static WRITE_FLAGS = 3; // O_WRONLY and O_RDWR; a stream's isWrite is true for O_PATH too

  #name;
  #warn;
  #fs;
  #database = null;
  #otherTabs = null;
  #unstored = new Set(); // paths
  #isRestoring = false;

  // `warn` gets a sentence for the player, or '' when all is stored again.
  constructor(gameName, warn) {
    this.#name = `vg3obj/${gameName}`;
    this.#warn = warn;
  }

  // Fills Emscripten's file system with what is stored, and from then on stores its changes.
  async attach(fs) {
    this.#fs = fs;
    try {
      const files = (await this.#connect()).transaction('files').objectStore('files');
      for (const file of await SavedFiles.#resultOf(files.getAll())) {
        this.#restore(file);
      }
    } catch (error) {
      // Nothing is stored later either: it would replace saves that the game has not seen.
      this.#warn('This browser does not let the game store anything, so saves and settings last ' +
                 `only until the page is closed. (${error.name})`);
      return;
    }
    this.#otherTabs = new BroadcastChannel(this.#name);
    this.#otherTabs.onmessage = ({data}) => data.forEach(file => this.#restore(file));
    this.#watch('rename', (from, to) => [from, to]);
    this.#watch('unlink', path => [path]);
    this.#watch('close', stream => stream.flags & SavedFiles.WRITE_FLAGS ? [stream.path] : []);
  }

  static #resultOf(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  // A browser may close the connection at any time, as when the player clears the site's data.
  async #connect() {
    if (!this.#database) {
      const request = indexedDB.open(this.#name);
      request.onupgradeneeded = () => request.result.createObjectStore('files', {keyPath: 'path'});
      this.#database = await SavedFiles.#resultOf(request);
      this.#database.onclose = () => this.#database = null;
    }
    return this.#database;
  }

  // A file without bytes is one that has been deleted.
  #restore({path, bytes, time}) {
    const fs = this.#fs;
    this.#isRestoring = true;
    if (bytes) {
      fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      fs.writeFile(path, bytes);
      fs.utime(path, time, time);
    } else if (fs.analyzePath(path).exists) {
      fs.unlink(path);
    }
    this.#isRestoring = false;
  }

  #read(path) {
    const fs = this.#fs;
    const {exists, object} = fs.analyzePath(path);
    return exists && fs.isFile(object.mode)
      ? {path, bytes: fs.readFile(path), time: fs.stat(path).mtime.getTime()} : {path};
  }

  #watch(call, changedPaths) {
    const original = this.#fs[call];
    this.#fs[call] = (...args) => {
      const result = original(...args);
      for (const path of this.#isRestoring ? [] : changedPaths(...args)) {
        if (path.startsWith(SavedFiles.FOLDER)) {
          this.#unstored.add(path);
          queueMicrotask(() => this.#store()); // as soon as this frame is over
        }
      }
      return result;
    };
  }

  // One transaction stores all of a frame's changes or none. What fails goes with the next change.
  async #store() {
    const files = [...this.#unstored].map(path => this.#read(path));
    if (files.length === 0) {
      return;
    }
    this.#unstored.clear();
    try {
      const transaction =
        (await this.#connect()).transaction('files', 'readwrite', {durability: 'strict'});
      const store = transaction.objectStore('files');
      files.forEach(file => file.bytes ? store.put(file) : store.delete(file.path));
      transaction.commit(); // now, as the page may be about to close
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.#otherTabs.postMessage(files);
      if (this.#unstored.size === 0) {
        this.#warn('');
      }
    } catch (error) {
      files.forEach(file => this.#unstored.add(file.path));
      this.#warn('The browser has not stored your latest save or settings, so they last only ' +
                 `until the page is closed. Free some space and save again. (${error?.name})`);
    }
  }
}
