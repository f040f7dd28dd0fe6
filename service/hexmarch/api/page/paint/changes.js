// A change to a map, in the form that `PATCH …/map` takes.

/**
 * @typedef {Omit<Schema<"Route">, "id" | "hexes"> & {id: string, hexes: string[]}} Way A route.
 * @typedef {Omit<HexMap, "routes"> & {routes: Way[]}} Painting A map whose routes all have ids.
 *
 * @typedef {object} Change
 * @property {Record<string, Values | null>} [hexes] The fields to set. Null takes a hex away.
 * @property {Way[]} [routes] Each replaces any route with its id.
 * @property {string[]} [remove_routes]
 */

/** A copy of `map` that changes can be made to. @param {HexMap} map @returns {Painting} */
export const paintingOf = (map) => ({
  ...map,
  hexes: { ...map.hexes },
  // The server sends a route's hexes as ids, and knows a route with no id by its place.
  routes: (map.routes ?? []).map(
    (route, place) => /** @type {Way} */ ({ ...route, id: route.id ?? `${place + 1}` }),
  ),
});

/** @param {Change} change */
export const isEmpty = ({ hexes = {}, routes = [], remove_routes: removed = [] }) =>
  !Object.keys(hexes).length && !routes.length && !removed.length;

/**
 * A request for `change`, which the server refuses if what it replaces has changed.
 * @param {Change} change @param {Change} back The change that takes it back.
 */
export function guarded(change, { hexes, routes = [], remove_routes: added = [] }) {
  const byId = [...added.map((id) => [id, null]), ...routes.map((route) => [route.id, route])];
  return { ...change, was: { hexes, routes: Object.fromEntries(byId) } };
}

/** @param {Way[]} old @param {Change} change */
export function routesAfter(old, { routes = [], remove_routes: removed = [] }) {
  const gone = new Set([...removed, ...routes.map(({ id }) => id)]);
  return gone.size ? [...old.filter(({ id }) => !gone.has(id)), ...routes] : old;
}

/**
 * Make a change, and give the one that takes it back.
 * @param {Painting} map @param {Change} change @returns {Change}
 */
export function applyChange(map, change) {
  /** @type {Record<string, Values | null>} */
  const hexes = {};
  for (const [id, fields] of Object.entries(change.hexes ?? {})) {
    /** @type {Values | undefined} */
    const old = map.hexes[id];
    const names = Object.keys(fields ?? old ?? {});
    hexes[id] = old ? Object.fromEntries(names.map((name) => [name, old[name] ?? null])) : null;
    const kept = Object.entries({ ...old, ...fields }).filter(([, value]) => value !== null);
    if (fields) map.hexes[id] = Object.fromEntries(kept);
    else delete map.hexes[id];
  }
  const [before, after] = [new Set(map.routes), new Set(routesAfter(map.routes, change))];
  const known = new Set(map.routes.map(({ id }) => id));
  map.routes = [...after];
  return {
    hexes,
    routes: [...before].filter((route) => !after.has(route)),
    remove_routes: map.routes.map(({ id }) => id).filter((id) => !known.has(id)),
  };
}
