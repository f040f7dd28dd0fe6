// The referee's own map: read by the server, and read again as its doubts are answered.

import { call } from "./api.js";
import { $, counted, el, fill, terrainOptions } from "./dom.js";
import { attempt } from "./status.js";

const MOST_WORDS = 60;
const MOST_PLACES = 200;
/** The page has a list for each of these options, so advice on sending them is left out. */
const LISTED_OPTIONS = ["terrain", "layout"];

export class MapFile {
  #ruleset;
  #file = null;
  #map = null;
  #reading = null;
  /** The file's doubtful words, each with the list in which the referee says what it means. */
  #meanings = new Map();

  constructor(ruleset) {
    this.#ruleset = ruleset;
    $("#file").addEventListener("change", ({ target }) => {
      this.#take(target.files[0]);
      // So that the same file can be chosen again once it is mended.
      target.value = "";
    });
    $("#read-again").addEventListener("click", () => this.#read());
    $("#layout").addEventListener("change", () => this.#read());
    // Anywhere on the page, since a near miss would make the browser leave for the file.
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        $("#drop").classList.toggle("over", type === "dragover");
        if (type === "drop") this.#take(event.dataTransfer.files[0]);
      });
    }
  }

  get chosen() {
    return this.#file !== null;
  }

  /** The `map` and `start` of a new session. */
  async world() {
    await this.#reading;
    if (!this.#map) throw new Error("The map file has not been read.");
    return { map: this.#map, start: $("#start").value.trim() || undefined };
  }

  /** Forget what the words mean, as when the ruleset changes. */
  startOver() {
    this.#meanings.clear();
    fill($("#meanings"));
    if (this.#file) this.#read();
  }

  #take(file) {
    if (!file) return;
    this.#file = file;
    $("#columns").value = $("#layout").value = $("#start").value = "";
    $("#columns-row").hidden = true;
    this.startOver();
  }

  #read() {
    const query = new URLSearchParams({ ruleset: this.#ruleset().id });
    for (const { id, value } of [$("#columns"), $("#layout")]) {
      if (value) query.set(id, value);
    }
    for (const [words, select] of this.#meanings) {
      if (select.value) query.append("terrain", `${words}=${select.value}`);
    }
    const reading = attempt("Reading the map", async () => {
      const sent = call("POST", `maps/import?${query}`, { body: this.#file });
      const result = await sent.catch((problem) => problem);
      if (reading === this.#reading) this.#show(result);
    });
    this.#reading = reading;
  }

  #show(result) {
    this.#map = result.map ?? null;
    const hexes = Object.entries(this.#map?.hexes ?? {});
    const size = this.#map ? `: ${counted(hexes.length, "hex", "hexes")}` : "";
    $("#import-title").textContent = this.#file.name + size;
    $("#import-fault").textContent = result.message ?? "";
    fill($("#warnings"), result.warning_details?.map(warningItem));
    $("#import-start").hidden = !this.#map;
    $("#import").hidden = false;
    if (this.#map) {
      this.#offerMeanings(result, hexes);
      offerStarts(hexes);
    } else if (result.errors?.some(({ pointer }) => pointer === "/columns")) {
      $("#columns-row").hidden = false;
      $("#columns").value ||= result.value ?? "";
    }
    $("#import").scrollIntoView({ block: "nearest" });
  }

  #offerMeanings({ unknown_terrain: unknown, guessed_terrain: guessed }, hexes) {
    const unnamed = hexes.filter(([, hex]) => !hex.terrain).length;
    const blanks = unnamed - Object.values(unknown).reduce((sum, count) => sum + count, 0);
    const doubts = [
      ...(blanks > 0 ? [["blank", "Hexes with no terrain", "Ask me in play"]] : []),
      ...Object.keys(unknown).map((words) => [words, `“${words}”`, "Ask me in play"]),
      ...Object.keys(guessed).map((words) => [words, `“${words}”`, "As guessed"]),
    ];
    for (const [words, label, otherwise] of doubts) {
      if (this.#meanings.has(words) || this.#meanings.size >= MOST_WORDS) continue;
      const options = [el("option", { value: "" }, otherwise), terrainOptions(this.#ruleset())];
      const select = el("select", { onchange: () => this.#read() }, options);
      this.#meanings.set(words, select);
      $("#meanings").append(el("label", {}, label, select));
    }
  }
}

function warningItem({ detail, advice, option }) {
  return el("li", {}, advice && !LISTED_OPTIONS.includes(option) ? `${detail} ${advice}` : detail);
}

function offerStarts(hexes) {
  const named = hexes.filter(([, hex]) => hex.name).slice(0, MOST_PLACES);
  fill(
    $("#places"),
    named.map(([id, hex]) => el("option", { value: id }, hex.name)),
  );
  const land = hexes.filter(([, hex]) => hex.terrain && hex.terrain !== "water" && !hex.impassable);
  const likely = land.find(([, hex]) => hex.settlement) ?? land[land.length >> 1] ?? hexes[0];
  $("#start").value ||= likely?.[0] ?? "";
}
