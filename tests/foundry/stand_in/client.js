// A Foundry client, as far as the module uses one. Like the real one, it is sent the whole world,
// whoever its user is, and changes it only by asking the server.

import { Graphics, HexagonalGrid, svg } from "./canvas.js";
import { ApplicationV2, DialogV2 } from "./windows.js";

const me = new URLSearchParams(location.search).get("user");
const $ = (selector) => document.querySelector(selector);

const hooks = {};
const Hooks = {
  on: (name, listener) => (hooks[name] ??= []).push(listener),
  once: (name, listener) => Hooks.on(name, listener),
  callAll: (name, ...args) => hooks[name]?.forEach((listener) => listener(...args)),
  call: (name, ...args) => (hooks[name] ?? []).every((listener) => listener(...args) !== false),
};

class Collection extends Map {
  static of = (documents) => new Collection(documents.map((it) => [it.id, it]));
  filter = (test) => this.contents.filter(test);
  getName = (name) => this.contents.find((it) => it.name === name);
  get contents() {
    return [...this.values()];
  }
}

const source = new EventSource(`/socket?user=${me}`);
const waiting = new Map();
const world = await new Promise((resolve) => {
  source.onmessage = ({ data }) => {
    const change = JSON.parse(data);
    if (change.kind === "world") return resolve(change.world);
    started.then(() => {
      changes[change.kind](change);
      waiting.get(change.request)?.();
    });
  };
});
const { promise: started, resolve: start } = Promise.withResolvers();

async function request(kind, change) {
  const id = `${Math.random()}`;
  const done = new Promise((resolve) => waiting.set(id, resolve));
  const body = JSON.stringify({ kind, request: id, user: me, ...change });
  if (!(await fetch("/socket", { method: "POST", body })).ok)
    throw new Error(`${me} may not ${kind}`);
  if (kind !== "emit") await done;
}

class Token {
  constructor(data, parent) {
    Object.assign(this, { width: 1, height: 1 }, data, { parent, _source: data });
  }

  /** An unlinked token has a copy of the base actor, with the same id and its own changes. */
  get actor() {
    const base = game.actors.get(this.actorId) ?? null;
    if (!base || this.actorLink) return base;
    return { ...base, system: { ...base.system, ...this.delta?.system } };
  }

  getSize() {
    const { sizeX, sizeY } = this.parent.grid;
    return { width: this.width * sizeX, height: this.height * sizeY };
  }

  testUserPermission = (user) => user.isGM || this.owners.includes(user.id);

  /** A move through checkpoints reaches the hook with only its first leg as `passed`. */
  async move(waypoints, { method = "api" } = {}) {
    const [passed, pending] = [waypoints.slice(0, 1), waypoints.slice(1)];
    const origin = { x: this.x, y: this.y };
    const movement = {
      method,
      origin,
      passed: { waypoints: passed },
      pending: { waypoints: pending },
    };
    if (!Hooks.call("preMoveToken", this, movement, {})) return false;
    await request("move", { scene: this.parent.id, token: this.id, waypoints });
    return true;
  }
}

class Scene {
  constructor({ grid, tokens, ...data }) {
    Object.assign(this, data);
    this.grid = grid.type > 1 ? new HexagonalGrid(grid) : { sizeX: grid.size, sizeY: grid.size };
    this.tokens = Collection.of(tokens.map((it) => new Token(it, this)));
  }
}

class ChatMessage {
  static create = (data) => request("message", { id: `${Math.random()}`, data });
  getFlag = (scope, key) => this.flags?.[scope]?.[key];
  update = (data) => request("message", { id: this.id, data });
  delete = () => request("message", { id: this.id, data: null });
}

const registered = {};
const settings = {
  register: (scope, key, options) => (registered[`${scope}.${key}`] = options),
  get(scope, key) {
    const name = `${scope}.${key}`;
    const isClient = registered[name].scope === "client";
    const value = isClient ? JSON.parse(localStorage.getItem(name)) : world.settings[name];
    return structuredClone(value ?? registered[name].default);
  },
  async set(scope, key, value) {
    const name = `${scope}.${key}`;
    if (registered[name].scope !== "client") return request("setting", { key: name, value });
    localStorage.setItem(name, JSON.stringify(value));
    registered[name].onChange?.(value);
  },
};

const listeners = {};
const changes = {
  emit: ({ channel, data, user }) => listeners[channel]?.(data, user),
  presence({ user, active }) {
    game.users.get(user).active = active;
    Hooks.callAll("userConnected", game.users.get(user), active);
  },
  pause: ({ paused }) => (game.paused = paused),
  actor({ id, system }) {
    game.actors.get(id).system = system;
    Hooks.callAll("updateActor", game.actors.get(id));
  },
  setting({ key, value }) {
    const isNew = !(key in world.settings);
    if (JSON.stringify(value) === JSON.stringify(world.settings[key])) return;
    world.settings[key] = value;
    registered[key]?.onChange?.(value);
    Hooks.callAll(isNew ? "createSetting" : "updateSetting", { key });
    if (key === "core.time") Hooks.callAll("updateWorldTime", value);
  },
  message({ id, data }) {
    if (!data) game.messages.delete(id);
    else
      game.messages.set(
        id,
        Object.assign(game.messages.get(id) ?? new ChatMessage(), data, { id }),
      );
    draw();
  },
  move({ scene, token, waypoints }) {
    const moved = game.scenes.get(scene).tokens.get(token);
    const { x, y } = waypoints.at(-1);
    for (const each of [moved, moved._source]) Object.assign(each, { x, y });
    draw();
  },
};

function draw() {
  const items = game.messages.contents.map(({ content }) => `<li>${content}</li>`);
  $("#chat").innerHTML = items.join("");
  const circles = canvas.scene.tokens.contents.map((token) => {
    const { width, height } = token.getSize();
    const [cx, cy] = [token.x + width / 2, token.y + height / 2];
    return svg("circle", { cx, cy, r: width / 4, fill: "#fc3", opacity: 0.8 });
  });
  $("#tokens").replaceChildren(...circles);
}

function notify(html) {
  $("#notifications").appendChild(document.createElement("li")).innerHTML = html;
}

const users = Collection.of(world.users);
Object.defineProperty(users, "activeGM", {
  get: () => users.filter((it) => it.isGM && it.active)[0],
});
const game = {
  user: users.get(me),
  users,
  settings,
  system: { id: world.system, version: world.version },
  modules: new Map([[world.module.id, world.module]]),
  scenes: Collection.of(world.scenes.map((it) => new Scene(it))),
  actors: Collection.of(world.actors),
  tables: Collection.of(
    world.tables.map((it) => ({ id: it._id, name: it.name, toObject: () => it })),
  ),
  packs: Collection.of(
    world.packs.map(({ index, ...it }) => ({ ...it, getIndex: async () => Collection.of(index) })),
  ),
  messages: Collection.of(
    Object.entries(world.messages).map(([id, it]) => Object.assign(new ChatMessage(), it, { id })),
  ),
  time: {
    get worldTime() {
      return world.settings["core.time"];
    },
    advance: (seconds) =>
      request("setting", { key: "core.time", value: game.time.worldTime + seconds }),
  },
  socket: {
    on: (channel, listener) => (listeners[channel] = listener),
    emit: (channel, data, { recipients } = {}) =>
      void request("emit", { channel, data, recipients }),
  },
};
const canvas = {
  ready: false,
  scene: game.scenes.contents[0],
  tokens: { controlled: [] },
  interface: { addChild: (child) => ($("#interface").append(child.element), child) },
};
Math.clamp = (number, least, most) => Math.min(Math.max(number, least), most);
Object.assign(globalThis, { Hooks, game, canvas, ChatMessage, CONFIG: {}, PIXI: { Graphics } });
globalThis.ui = { notifications: { info: notify, warn: notify, error: notify } };
globalThis.foundry = {
  applications: { api: { ApplicationV2, DialogV2 } },
  grid: { HexagonalGrid },
};

const folder = `/modules/${world.module.id}`;
for (const style of world.module.styles) {
  document.head.insertAdjacentHTML(
    "beforeend",
    `<link rel="stylesheet" href="${folder}/${style}">`,
  );
}
if (["dnd5e", "dolmenwood", "pf2e"].includes(world.system)) await import(`./${world.system}.js`);
for (const script of world.module.esmodules) await import(`${folder}/${script}`);
Hooks.callAll("init");

const controls = { tokens: { tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const { title, onChange } of Object.values(controls.tokens.tools)) {
  const button = $("#controls").appendChild(document.createElement("button"));
  Object.assign(button, { textContent: title, onclick: (event) => onChange(event, true) });
}

const { grid, dimensions, picture } = canvas.scene;
$("svg").setAttribute("viewBox", `0 0 ${dimensions.width} ${dimensions.height}`);
for (const [id, { x, y }] of Object.entries(grid.isHexagonal ? picture : {})) {
  const points = grid.getVertices({ x, y }).map((it) => [it.x, it.y]);
  $("#picture").append(svg("polygon", { points, fill: "#686", stroke: "#222" }));
  $("#picture").append(svg("text", { x, y: y - 25, "text-anchor": "middle", "font-size": 20 }, id));
}
draw();
canvas.ready = true;
Hooks.callAll("canvasReady", canvas);
Hooks.callAll("ready");
start();
game.ready = true;
