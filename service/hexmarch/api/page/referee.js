// The referee's screen: orders go to the server, and what it says comes back onto the table.

import { sessionApi } from "./api.js";
import { Board } from "./board.js";
import { $, copyOf, el, fill, spaced } from "./dom.js";
import { showFacts } from "./facts.js";
import { Log } from "./log.js";
import { showOptions } from "./options.js";
import { Planner } from "./planner.js";
import { QUESTIONS } from "./questions.js";
import { recall, remember } from "./saved.js";
import { share } from "./share.js";
import { attempt, complain } from "./status.js";

const MOST_ROLLS = 16;

export async function referee(id) {
  const saved = recall(id);
  if (!saved) {
    throw new Error(
      "This is the referee's address, which works only in the browser that began the expedition. " +
        "Players have a link of their own.",
    );
  }
  const api = sessionApi(id, saved.referee_token);
  const view = await api.get().catch((problem) => {
    if (problem.status !== 401) throw problem;
    throw new Error("The expedition has been deleted, or its referee's token replaced.");
  });
  fill($("#screen"), copyOf("#table-screen"));
  $("#side").prepend(copyOf("#referee-controls"));
  fill($("#links"), el("button", { onclick: () => share(api, id) }, "Players’ link"));
  $("#real-dice").checked = saved.realDice;
  $("#real-dice").addEventListener("change", ({ target }) =>
    remember(id, { realDice: target.checked }),
  );
  await new Table(api, view).show(view);
}

class Table {
  #api;
  #view;
  #board;
  #log;
  #planner;
  #moves = [];
  #busy = false;

  constructor(api, view) {
    this.#api = api;
    this.#view = view;
    this.#board = new Board(
      () => api.get("/map.svg"),
      (hex) => this.#choose(hex),
    );
    this.#log = new Log(view.last_event, (event) => this.#revealButton(event));
    this.#planner = new Planner(api, this.#board, (journey) => this.#order("travel", journey));
    $("#orders").addEventListener("click", ({ target }) => {
      const { command, direction } = target.closest("button")?.dataset ?? {};
      if (command) this.#order(command, { direction });
    });
    $("#resume").addEventListener("click", () => this.#order("travel"));
    $("#ask-way").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#planner.plan($("#goal").value.trim(), this.#view.lost);
    });
    // Another tab, or a bot, may have played meanwhile.
    addEventListener("focus", () => this.#busy || this.#catchUp().catch(() => {}));
  }

  async show(view) {
    const [options] = await Promise.all([this.#api.get("/options"), this.#readLog()]);
    if (view.revision < this.#view.revision) return;
    this.#view = view;
    this.#moves = options.moves;
    remember(view.id, { name: view.party.name, day: view.day });
    showFacts(view);
    showOptions(view, options);
    this.#planner.close();
    this.#board.showParty(view.believed_position, options.moves);
    this.#board.redraw();
  }

  async #readLog() {
    const { events, last_event: last } = await this.#api.get(`/events?after=${this.#log.last}`);
    for (const event of events) this.#log.add(event);
    if (this.#log.last < last) await this.#readLog();
  }

  async #catchUp() {
    const view = await this.#api.get();
    if (view.revision > this.#view.revision) await this.show(view);
  }

  /** Neighbours are those of the believed position, since that is what the party steers by. */
  #choose(hex) {
    const move = this.#moves.find(({ to }) => to === hex);
    if (move) this.#order("move", { direction: move.direction });
    else if (hex !== this.#view.position) this.#planner.plan(hex, this.#view.lost);
  }

  async #order(command, body) {
    if (this.#busy) return;
    this.#busy = $("#orders").ariaBusy = true;
    complain("");
    await attempt(command === "travel" ? "Travelling" : "Playing", async () => {
      const roll_mode = $("#real-dice").checked ? "ask" : "auto";
      const report = await this.#send(command, { ...body, roll_mode });
      if (!report) return;
      this.#tell(report);
      await this.show(report.referee.session);
      // On a phone the outcome is below the buttons, where an encounter could go unnoticed.
      if (report.referee.events.some((event) => event.encounter_number)) {
        $("#outcome").scrollIntoView({ block: "nearest" });
      }
    });
    this.#busy = $("#orders").ariaBusy = false;
  }

  async #send(command, body) {
    // With this, an order given twice because its reply went missing is played once.
    const seen = { "If-Match": `"${this.#view.revision}"` };
    while (body) {
      try {
        return await this.#api.post(`/${command}`, body, seen);
      } catch (problem) {
        if (problem.code === "stale_revision") {
          await this.#catchUp();
          throw new Error(
            "Play had moved on, so that order was not given. This is how it stands now.",
          );
        }
        if (!QUESTIONS[problem.code]) throw problem;
        body = await QUESTIONS[problem.code](body, problem, this.#api);
      }
    }
    return null;
  }

  #tell({ referee, player }) {
    const rolls = referee.rolls.map(
      ({ purpose, faces }) => `${spaced(purpose)} ${faces.join(", ")}`,
    );
    const heard = player.summary || "Nothing.";
    fill(
      $("#outcome"),
      el(
        "p",
        {},
        referee.summary,
        " ",
        referee.events.map((event) => this.#revealButton(event)).findLast(Boolean),
      ),
      heard !== referee.summary &&
        el("p", { class: "heard" }, el("b", {}, "The players hear "), heard),
      rolls.length > 0 &&
        rolls.length <= MOST_ROLLS &&
        el("p", { class: "aside" }, `Dice: ${rolls.join(" · ")}`),
    );
  }

  #revealButton({ encounter_number: encounter, undone }) {
    if (!encounter || undone || this.#view.secrecy === "open") return null;
    const onclick = () => this.#order("reveal", { encounter });
    return el(
      "button",
      { class: "plain", "data-encounter": encounter, onclick },
      "Reveal to players",
    );
  }
}
