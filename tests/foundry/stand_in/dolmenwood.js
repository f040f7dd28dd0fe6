// What the module meets of the Dolmenwood system: its settings, its weather and its dungeon tracker.

const MONTHS = [30, 28, 30, 29, 29, 30, 31, 29, 28, 30, 28, 30];
const SEASONS = ["winter", "spring", "summer", "autumn"];
const [TURN, DAY] = [600, 86400];
const byMonth = (value) => Object.fromEntries(MONTHS.map((_, n) => [`month${n}`, value(n)]));
const config = {
  BASE_YEAR: 1089,
  DAYS_PER_YEAR: 352,
  monthOffsets: byMonth((n) => MONTHS.slice(0, n).reduce((a, b) => a + b, 0)),
  monthToSeason: byMonth((n) => SEASONS[Math.floor(n / 3)]),
  unseasonWeatherTable: { vague: "vague", chame: "summer" },
  weatherTableNames: Object.fromEntries([...SEASONS, "vague"].map((it) => [it, `Skies: ${it}`])),
};
const DEFAULTS = {
  activeUnseason: "",
  autoWeather: false,
  currentWeather: { text: "", effects: "", roll: 0 },
  partyMembers: [],
  trackerPaused: true,
};
const setting = (key) => game.settings.get("dolmenwood", key);

/** Tests read `rolls` and `turns`, and may set `nextWeather`. */
const state = (globalThis.dolmenwood = { rolls: 0, turns: 0, nextWeather: null });

/** With no table for the day, in the world or a compendium, the weather is left as it was. */
async function rollWeather(day) {
  const months = Object.entries(config.monthOffsets);
  const [month] = months.findLast(([, offset]) => offset <= day % config.DAYS_PER_YEAR);
  const unseason = config.unseasonWeatherTable[setting("activeUnseason")];
  const name = config.weatherTableNames[unseason ?? config.monthToSeason[month]];
  const packs = game.packs.filter((it) => it.documentName === "RollTable");
  const sources = [game.tables, ...(await Promise.all(packs.map((it) => it.getIndex())))];
  if (!sources.some((it) => it.getName(name))) return;
  const roll = ++state.rolls;
  const weather = state.nextWeather ?? { text: `Sleet no. ${roll}`, effects: "W", roll };
  state.nextWeather = null;
  setTimeout(() => game.settings.set("dolmenwood", "currentWeather", weather), 300);
}

/** Every browser counts the turns. A referee's rolls in chat on every second one. */
function passTurns(turns) {
  if (turns >= 48) return game.user.isGM && ui.notifications.info("Has the party rested?");
  for (let n = 0; n < turns; n++) {
    if (++state.turns % 2 === 0 && game.user.isGM) ChatMessage.create({ content: "Monsters?" });
  }
}

Hooks.once("init", () => {
  CONFIG.DOLMENWOOD = config;
  for (const [key, value] of Object.entries(DEFAULTS)) {
    game.settings.register("dolmenwood", key, { scope: "world", default: value });
  }
  let before = game.time.worldTime;
  Hooks.on("updateWorldTime", (now) => {
    if (!setting("trackerPaused")) passTurns(Math.floor((now - before) / TURN));
    const day = Math.floor(now / DAY);
    const hasTurned = day !== Math.floor(before / DAY);
    if (hasTurned && game.user === game.users.activeGM && setting("autoWeather")) rollWeather(day);
    before = now;
  });
});
