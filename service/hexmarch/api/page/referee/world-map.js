// The map in the World panel: painting it, laying a key on it, and downloading it.

import { button, link } from "../lib/fields.js";
import { filePicker, saveMap } from "../lib/file-reading.js";
import { attempt } from "../lib/notices.js";
import { takeFile } from "./files.js";
import { section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

/** @param {RefereeScreen} screen */
export function mapSection(screen) {
  const { api } = screen;
  const paint = () => (location.hash = `${new URLSearchParams({ paint: api.id })}`);
  const download = () => attempt("Reading the map", async () => saveMap(await api.load("/map")));
  const hint = "It is laid on the map. From a spreadsheet, Markdown, a zip of notes, YAML or JSON";
  return section(
    "Map",
    [link("Download the map", download), button("Paint the map", paint)],
    filePicker("key-file", "Drop a hex key here, or choose a file", hint, (file) => takeFile(screen, file, "key")),
  );
}
