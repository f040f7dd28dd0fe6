// Paintings and pictures, kept in this browser. They are too large for `localStorage`.

const STORE = "kept";
/** What a picture is kept under until its map has a campaign, and the map itself. */
export const DRAFT = "draft";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** Resolves once the work is stored. @param {(store: IDBObjectStore) => IDBRequest} work */
async function withStore(work) {
  // Several servers may share one origin behind a proxy.
  database ??= outcomeOf(
    Object.assign(indexedDB.open(`hexmarch:${location.pathname}`), {
      /** @this {IDBOpenDBRequest} */
      onupgradeneeded() {
        this.result.createObjectStore(STORE);
      },
    }),
  );
  const transaction = (await database).transaction(STORE, "readwrite");
  const request = work(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(new Error("This browser has no room to keep that."));
  });
  return request.result;
}

/** @typedef {"map" | "picture"} Kind */

/** @param {Kind} kind @param {string} owner A campaign's id, or `DRAFT`. */
export const fetchKept = (kind, owner) => withStore((store) => store.get([kind, owner]));

/** Null takes it off the shelf. @param {Kind} kind @param {string} owner @param {unknown} value */
export const keep = (kind, owner, value) =>
  withStore((store) => (value ? store.put(value, [kind, owner]) : store.delete([kind, owner])));
