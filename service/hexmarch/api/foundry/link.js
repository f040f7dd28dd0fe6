// Linking a token to a session, which may be begun here.

import { pause, Problem, Server, Session } from "./api.js";
import { Board, calibrate, sceneOf } from "./board.js";
import { advanceClock, epochFor, secondsOnLinking } from "./clock.js";
import { ask, el, field, select } from "./dom.js";
import { expeditions } from "./expedition.js";
import { answersOf } from "./party-fields.js";
import { sightChoice } from "./rulings.js";
import { chosenRules, readRulesets, rulesFields, sessionIn } from "./set-out.js";
import * as settings from "./settings.js";

// Each holds a stream open, and a browser has six connections to a server.
const MOST_PARTIES = 4;
const LISTING_MS = 5000;

/** @typedef {Record<string, string>} Answers */

/**
 * Ask until the token is linked or the dialog is closed.
 * @param {TokenDocument | undefined} token @param {import("./settings.js").Party} [party] To offer.
 */
export async function link(token, party = token && settings.partyOf(token)) {
  if (!token)
    throw new Problem("Put the party's token on a hex whose number you know, and select it.");
  if (token.width > 1 || token.height > 1)
    throw new Problem("The party's token must fit in one hex.");
  const { columns } = sceneOf(token).grid;
  let answers = usualAnswers(token, party);
  /** @type {File | undefined} */
  let map;
  for (let trouble = ""; ;) {
    const rules = rulesFields(await rulesetsAt(answers), token, answers);
    const content = form(answers, columns, trouble, rules, map);
    const onChange = (/** @type {HTMLInputElement} */ it) => redrawRules(it, token, answers);
    const answer = await ask(
      `Link ${token.name} to Hexmarch`,
      content,
      { link: "Link" },
      { onChange },
    );
    if (!answer) return;
    answers = { ...answers, ...answersOf(answer.form) };
    const file = answer.form.get("map");
    if (file instanceof File && file.name) map = file;
    try {
      check(answers, token);
      if (!answers.session) answers = { ...answers, ...(await begin(answers, token, map)) };
      return await connect(answers, token);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      trouble = error.message;
    }
  }
}

/** None if the server does not soon answer. Linking then says why. @param {Answers} answers */
const rulesetsAt = (answers) =>
  Promise.race([
    readRulesets(new Server(address(answers))).catch(() => []),
    pause(LISTING_MS).then(() => []),
  ]);

/**
 * The fields for a new party depend on the ruleset, and the rulesets on the server.
 * @param {HTMLInputElement} changed @param {TokenDocument} token @param {Answers} answers
 */
async function redrawRules({ name, form }, token, answers) {
  if (!form || (name !== "server" && name !== "ruleset")) return;
  const all = await rulesetsAt(answersOf(new FormData(form)));
  // Read again, since the referee may have typed more while the server answered.
  const rows = rulesFields(all, token, { ...answers, ...answersOf(new FormData(form)) });
  const focused = document.activeElement?.id;
  form.querySelector(".hexmarch-rules")?.replaceChildren(...el("div", {}, ...rows).children);
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * The browser keeps the referee token, for linking again.
 * @param {import("./settings.js").Party} party
 */
export const unlink = (party) =>
  settings.inTurn(() => {
    const rest = settings.parties().filter((it) => it.session !== party.session);
    return saveLinks(rest, party);
  });

/**
 * @param {import("./settings.js").Party[]} all
 * @param {import("./settings.js").Party} party The one that is linked or unlinked.
 */
async function saveLinks(all, party) {
  const seconds = secondsOnLinking(all, party);
  await settings.saveParties(all);
  await advanceClock(seconds);
}

/**
 * The parties, less the links of this token and of any that are gone.
 * @param {TokenDocument} token
 */
const without = (token) =>
  settings.parties().map((party) => ({
    ...party,
    links: party.links.filter((it) => settings.tokenOf(it) && settings.tokenOf(it) !== token),
  }));

/**
 * @param {TokenDocument} token
 * @param {import("./settings.js").Party} [party]
 * @returns {Answers}
 */
function usualAnswers(token, party) {
  const { session = "" } = party ?? {};
  const installedFrom = game.modules.get("hexmarch")?.manifest?.replace("/foundry/module.json", "");
  const [inUse] = expeditions.values();
  const server = (settings.credentialFor(session) ?? inUse?.credential)?.server ?? installedFrom;
  // Not the party's position, since its token stays behind when that is off the scene.
  const hex = Board.under(token)?.hexOfToken ?? "";
  return { server: server ?? "", session, hex, speed: "30", travellers: "4" };
}

/**
 * @param {Answers} answers @param {boolean} columns @param {string} trouble
 * @param {import("./dom.js").Child[]} rules @param {File} [map]
 */
function form(answers, columns, trouble, rules, map) {
  const input = (/** @type {string} */ name, type = "text") =>
    el("input", { name, type, value: answers[name] ?? "", autocomplete: "off" });
  const [lines, way, suffix] = columns ? ["columns", "lower", "q"] : ["rows", "to the right", "r"];
  /** @type {[string, string][]} */
  const layouts = [
    ["", "As the map file says"],
    [`even_${suffix}`, `Even ${lines} sit ${way}`],
    [`odd_${suffix}`, `Odd ${lines} sit ${way}`],
  ];
  const file = el("input", { name: "map", type: "file" });
  return [
    trouble && el("p", { class: "hexmarch-trouble", role: "alert" }, trouble),
    field("Server", input("server")),
    field("Hex under the token", input("hex"), "Column then row, such as 0505."),
    el(
      "fieldset",
      {},
      el("legend", {}, "Go on with a session"),
      field("Session id", input("session")),
      field("Referee token", input("token", "password"), "This browser keeps it for the campaign."),
    ),
    el(
      "fieldset",
      {},
      el("legend", {}, "Or leave those empty, and set out from that hex"),
      field("Map file", file, map?.name ?? "With none, you are asked for each hex's terrain."),
      field("Numbering", select("layout", layouts, answers.layout)),
      el("div", { class: "hexmarch-rules" }, ...rules),
      field("Sight", sightChoice(answers.sight), "How far off the party maps the country."),
      field("Service key", input("key", "password"), "If the server wants one. It is not kept."),
    ),
  ];
}

/** @param {Answers} answers @param {TokenDocument} token */
function check({ server, hex, session, token: secret }, token) {
  if (secret && !session) throw new Problem("Give the id of that token's session.");
  if (!/^https?:\/\/./.test(server)) {
    throw new Problem("The server's address begins with http:// or https://.");
  }
  if (!/^(\d{4}|-?\d{1,4}\.-?\d{1,4})$/.test(hex)) {
    throw new Problem("Say which hex the token is on: column then row, as 0505 or 120.7.");
  }
  const others = without(token).filter((it) => it.links.length && it.session !== session);
  if (others.length >= MOST_PARTIES) {
    throw new Problem(`A world can follow ${MOST_PARTIES} parties. Unlink one first.`);
  }
}

/** @param {Api<"Layout">} layout @param {TokenDocument} token */
function requireFit(layout, token, advice = "") {
  const [map, scene] = [layout.endsWith("q"), sceneOf(token).grid.columns];
  if (map === scene) return;
  const lines = (/** @type {boolean} */ columns) => (columns ? "columns" : "rows");
  throw new Problem(
    `The map's hexes lie in ${lines(map)}, but the scene's lie in ${lines(scene)}.${advice}`,
  );
}

const address = (/** @type {Answers} */ { server }) => server.replace(/\/+$/, "");

/** Create a session. @param {Answers} answers @param {TokenDocument} token @param {File} [file] */
async function begin(answers, token, file) {
  const server = new Server(address(answers), answers.key);
  const rules = chosenRules(await readRulesets(server), token, answers);
  const usual = sceneOf(token).grid.columns ? "even_q" : "even_r";
  const map = file
    ? await importMap(server, file, answers.layout, rules.ruleset.id, token)
    : { layout: /** @type {Api<"Layout">} */ (answers.layout || usual) };
  /** @type {Api<"CreatedSession">} */
  const { id, referee_token } = await server.send("POST", "/sessions", {
    map,
    start: answers.hex,
    sight: Number(answers.sight),
    ...sessionIn(rules, token, answers),
  });
  return { session: id, token: referee_token };
}

/**
 * @param {Server} server @param {File} file @param {string} layout @param {string} ruleset
 * @param {TokenDocument} token
 */
async function importMap(server, file, layout, ruleset, token) {
  const query = new URLSearchParams({ ruleset, ...(layout && { layout }) });
  /** @type {Api<"ImportedMap">} */
  const read = await server.send("POST", `/maps/import?${query}`, file);
  requireFit(
    read.map.layout ?? "even_q",
    token,
    " If the file does not say, choose the Numbering.",
  );
  const content = read.warning_details.map((it) => el("p", {}, it.detail));
  if (content.length && !(await ask(`Reading ${file.name}`, content, { use: "Use this map" }))) {
    throw new Problem("Choose another map file.");
  }
  return read.map;
}

/**
 * The session's own, or else a linked party's: a referee token serves for the whole campaign.
 * @param {string} session @param {string} server
 */
async function keptCredential(session, server) {
  for (const id of [session, ...expeditions.keys()]) {
    const credential = settings.credentialFor(id);
    if (credential?.server !== server) continue;
    try {
      await new Session(session, credential).read();
      return credential;
    } catch (error) {
      if (!(error instanceof Problem && [401, 403, 404].includes(error.status ?? 0))) throw error;
    }
  }
  throw new Problem("Give the session's referee token.");
}

/** @param {Answers} answers @param {TokenDocument} token */
async function connect(answers, token) {
  const { session } = answers;
  const server = address(answers);
  const credential = answers.token
    ? { server, token: answers.token }
    : await keptCredential(session, server);
  const api = new Session(session, credential);
  // A player's token would pass the other two.
  await api.read();
  /** @type {[Api<"PlayerView">, Api<"Chart">]} */
  const [view, { layout }] = await Promise.all([api.read("/player"), api.read("/player/map")]);
  requireFit(layout, token);
  await settings.saveCredential(session, credential);
  await settings.inTurn(async () => {
    const all = without(token);
    const party = all.find((it) => it.session === session);
    const links = [...(party?.links ?? []), calibrate(token, answers.hex)];
    const { campaign } = view;
    const fresh = { session, campaign, layout, view, epoch: epochFor(view) };
    const linked = { ...fresh, ...party, links, referees: settings.withThisUserFirst(party) };
    await saveLinks([...all.filter((it) => it !== party), linked], linked);
    await expeditions.get(session)?.catchUp();
  });
}
