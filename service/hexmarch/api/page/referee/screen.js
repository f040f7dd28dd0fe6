// The referee's screen: getting in, and what it reads and shows.

import { html, render } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { element } from "../lib/elements.js";
import { button, when } from "../lib/fields.js";
import { takeDrops } from "../lib/file-reading.js";
import { attempt, complain } from "../lib/notices.js";
import { askToOpen, withToken } from "../lib/opening.js";
import { Gazetteer, terrainOf } from "../lib/places.js";
import { coalesced, retryUntilAnswered } from "../lib/retries.js";
import { recall, refereeAddress, remember, rememberView } from "../lib/saved.js";
import { askForTerrain, askForWater, askWhatToLeave } from "../play/questions.js";
import { PlayScreen, UNREAD } from "../play/screen.js";
import { clearTurn } from "../play/turn.js";
import { campaignPanel, whoseTurn } from "./campaign.js";
import { askForDice, askToRepeat } from "./dice.js";
import { forecast } from "./forecast.js";
import { hexKey } from "./hex-key.js";
import { History } from "./history.js";
import { sharePlayersLink } from "./links.js";
import { refereeOrders } from "./orders.js";
import { told } from "./outcome.js";
import { partyPanel } from "./party.js";
import { revealButton } from "./secrets.js";
import { importTables } from "./tables.js";
import { worldPanel } from "./world.js";

/** @import { Saved } from "../lib/saved.js" */
/** @import { Journey } from "../play/planner.js" */

const NO_TOKEN =
  "This is the referee’s address, and this browser has not been let in. " +
  "Players have a link of their own.";
const OLD_TOKEN =
  "This browser’s link no longer works. Either it has been locked out, or the expedition has been deleted.";
/** @type {Record<string, (screen: RefereeScreen) => Content>} */
const PANELS = {
  Log: (screen) => screen.log.template(screen.draw, (event) => revealButton(screen, event)),
  Party: partyPanel,
  World: worldPanel,
  Campaign: campaignPanel,
};
/** These roll nothing, and refuse to be told how. */
const NO_DICE = ["split", "merge"];
/** After these, the map, the rules or the tables may be different. */
const WORLD_CHANGES = ["world_edited", "undone"];

/** @param {URLSearchParams} place */
export async function open(place) {
  let id = place.get("referee") ?? "";
  const linkToken = place.get("token");
  if (linkToken !== null) {
    // A dead link must not overwrite a token that works.
    id = await retryUntilAnswered(() => withToken(linkToken, [id])).catch(() => id);
    history.replaceState(null, "", refereeAddress(id));
  }
  const token = recall(id)?.referee_token;
  if (token) await runWhileLetIn(new RefereeScreen(new Api("sessions", id, token)));
  // It can no longer be played, and would only refuse every order.
  for (const part of ["#screen", "#links"]) render("", element(part));
  clearTurn();
  const why = token || place.has("token") ? OLD_TOKEN : NO_TOKEN;
  if (!(await askToOpen("Open this expedition", why, id))) complain(why);
}

/**
 * Any tab of this browser may have taken a new token, and locked out the one in use.
 * @param {RefereeScreen} screen
 */
async function runWhileLetIn(screen) {
  const { api } = screen;
  for (let tried = null; api.token !== tried; api.token = screen.saved.referee_token ?? tried) {
    tried = api.token;
    await screen.run().catch((problem) => {
      if (problem.status !== 401) throw problem;
    });
  }
  screen.isClosed = true;
}

export class RefereeScreen extends PlayScreen {
  /** @type {Schema<"RefereeView">} */
  view = UNREAD;
  /** @type {Schema<"Options"> | null} */
  options = null;
  questions = {
    roll_needed: askForDice,
    terrain_needed: askForTerrain,
    terrain_barred: askWhatToLeave,
    no_water: askForWater,
  };
  askToRepeat = askToRepeat;
  history = new History();
  /** @type {Schema<"CampaignView">} */
  campaign = UNREAD;
  /** @type {Schema<"Ruleset">} */
  rules = UNREAD;
  /** @type {HexMap} */
  map = { hexes: {} };
  /** The players' map, which shows what they have been told. @type {Schema<"Chart"> | null} */
  chart = null;
  /** @type {Schema<"TablesInUse">} */
  tables = { usage: [], unused: [] };
  /** @type {string} */
  #campaignId = UNREAD;
  #panel = "Log";
  #worldChanged = true;

  /** @param {Api} api */
  constructor(api) {
    super(api, "");
    const share = () => attempt("", () => sharePlayersLink(this));
    render(button("Players’ link", share), element("#links"));
    takeDrops((file) => importTables(this, file));
  }

  get hexes() {
    return this.map.hexes;
  }

  get revision() {
    return this.view.revision;
  }

  get campaignApi() {
    return new Api("campaigns", this.#campaignId, this.api.token);
  }

  /** @returns {Partial<Saved>} */
  get saved() {
    return recall(this.api.id) ?? {};
  }

  /** Keep a preference of this browser's, such as `realDice`. @param {Partial<Saved>} changes */
  prefer(changes) {
    remember(this.api.id, changes);
    this.draw();
  }

  /** The rules may have changed since they were chosen. */
  get conditions() {
    const guidance = this.options?.offers.guidance ?? [];
    const held = Object.entries(this.saved.conditions ?? {}).filter(([name]) => !this.lacks(name));
    return Object.fromEntries(
      held.map(([name, it]) => [name, name !== "guided_by" || guidance.includes(it) ? it : null]),
    );
  }

  get #showsAllParties() {
    return this.saved.allParties && this.campaign.sessions.length > 1;
  }

  async hasMovedOn() {
    const seen = this.campaign.last_event;
    return (await this.campaignApi.get(`/events?after=${seen}&limit=1`)).last_event > seen;
  }

  async read() {
    const { api } = this;
    this.#campaignId ??= (await api.get()).campaign;
    /** @type {Schema<"CampaignView">} */
    const campaign = await this.campaignApi.get();
    /** @type {Schema<"RefereeView">} */
    const view = campaign.sessions.find(({ id }) => id === api.id) ?? (await api.get());
    const readLog = async () => {
      await this.log.catchUp(view.last_event);
      await this.history.catchUp(api, this.log.events);
    };
    const reads = [view.ended ? null : this.readOptions(), this.#readRules(), readLog()];
    // All must have ended before a failure lets the next reading start.
    await Promise.allSettled(reads);
    const [options] = await Promise.all(reads);
    Object.assign(this, { campaign, view, options });
    this.history.review(this.log.events);
    // A hex that the map lacks gets its terrain as it is entered.
    if (this.#worldChanged || !terrainOf(this.map, view.position)) this.#loadWorld();
    this.#worldChanged = false;
    this.#note();
  }

  /** Any party's referee may have changed the world, so the whole campaign's log is looked at. */
  async #readRules() {
    if (this.campaign) {
      /** @type {{events: (AnyEvent & {campaign_number: number})[], last_event: number}} */
      const { events, last_event: last } = await this.campaignApi.get(
        `/events?after=${this.campaign.last_event}`,
      );
      const isAll = (events.at(-1)?.campaign_number ?? last) === last;
      this.#worldChanged ||= !isAll || events.some(({ type }) => WORLD_CHANGES.includes(type));
    }
    if (this.#worldChanged) this.rules = await this.api.get("/ruleset");
  }

  /** A large map takes a while, and play need not wait for it. */
  #loadWorld = coalesced("Reading the map", async () => {
    [this.map, this.tables] = await Promise.all([
      this.api.load("/map"),
      this.api.load("/tables/usage"),
    ]);
    this.gazetteer = new Gazetteer(this.hexes);
    this.#note();
    this.draw();
  });

  #note() {
    // A merge or an undo ends a party that is not on screen, or brings it back.
    const { sessions, ended } = this.campaign;
    for (const id of [...sessions.map(({ id }) => id), ...ended].filter(recall)) {
      remember(id, { ended: ended.includes(id) });
    }
    // Another tab may have deleted it from the list.
    if (!recall(this.api.id)) return;
    rememberView(this.view, { place: this.nameOf(this.view.position), played: Date.now() });
  }

  async picture() {
    const [picture, chart] = await Promise.all([
      this.#showsAllParties
        ? this.campaignApi.load(`/map.svg?around=${this.view.position}`)
        : this.api.load("/map.svg"),
      this.api.load("/player/map"),
    ]);
    this.chart = chart;
    return picture;
  }

  /** @param {Journey} journey */
  findRoute = (journey) => this.api.post("/route", journey);

  /** @param {Journey} journey @param {Schema<"Itinerary">} route @param {AbortSignal} signal */
  outlook = (journey, route, signal) => forecast(this, journey, route, signal);

  /** @param {string} command @param {Values} [body] */
  play(command, body = {}, method = "POST") {
    if (command === "rest") remember(this.api.id, { restingTo: body.forage ?? null });
    const asks = this.saved.realDice && method === "POST" && !NO_DICE.includes(command);
    return super.play(command, asks ? { ...body, roll_mode: "ask" } : body, method);
  }

  /** @param {Schema<"Report" | "SplitParty">} report */
  takeReport(report) {
    const whole = "report" in report ? report.report : report;
    this.history.take(whole);
    this.log.take(whole.referee.events);
    this.history.review(this.log.events);
    this.view = whole.referee.session;
  }

  turn = () => whoseTurn(this);

  mapTools() {
    const flip = () => {
      this.prefer({ allParties: !this.saved.allParties });
      this.board.redraw();
    };
    return when(this.campaign.sessions.length > 1, () =>
      this.toggle("All parties", this.#showsAllParties, flip),
    );
  }

  /** @param {string} id */
  key = (id) => hexKey(this, id);

  orders = () => refereeOrders(this);

  told = () => told(this);

  panels() {
    /** @param {string} name */
    const tab = (name) =>
      this.toggle(name, name === this.#panel, () => {
        this.#panel = name;
        this.draw();
        element("#panel").scrollIntoView({ block: "nearest" });
      });
    const names = this.view.ended ? ["Log", "Campaign"] : Object.keys(PANELS);
    return html`<nav class="tabs" aria-label="Panels">${names.map(tab)}</nav>
      <div id="panel">${PANELS[names.includes(this.#panel) ? this.#panel : "Log"](this)}</div>`;
  }
}
