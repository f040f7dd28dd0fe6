// What the page's JSDoc names: Hexmarch's own schemas, which the test generates from the OpenAPI
// document, and the members that a subclass of `PlayScreen` supplies.

import type { components } from "./hexmarch.js";
import type { Told } from "./page/play/outcome.js";
import type { Journey } from "./page/play/planner.js";
import type { Question } from "./page/play/questions.js";
import type { Turn } from "./page/play/turn.js";

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** A union in which a field that only some members have can be read, as undefined in the rest. */
type AnyOf<Union, All = Union> = Union extends unknown
  ? Union & { [Key in Exclude<KeysOf<All>, keyof Union>]?: undefined }
  : never;

declare global {
  type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

  // The referee's form of each of these, or the players'.
  type AnyView = AnyOf<Schema<"RefereeView" | "PlayerView">>;
  type AnyMove = AnyOf<Schema<"MoveOption" | "PlayerMoveOption">>;
  type AnyOptions = Omit<Schema<"Options" | "PlayerOptions">, "moves"> & { moves: AnyMove[] };
  type AnyHex = AnyOf<Schema<"Hex" | "Sighting">>;
  type AnyEvent = AnyOf<Schema<"RefereeEvent" | "PlayerEvent">>;

  /** A map as the server sends it. Only a request may leave out `hexes`. */
  type HexMap = Schema<"Map"> & { hexes: Record<string, Schema<"Hex">> };

  /** A form's values by name, or a request's body made of them. The server checks these. */
  type Values = Record<string, any>;

  /** Anything that a template can show. */
  type Content = unknown;

  /** An event that an element of this kind sent, or is listening to. */
  type EventOn<Target> = Event & { target: Target; currentTarget: Target };
}

declare module "./page/play/screen.js" {
  interface PlayScreen {
    readonly hexes: Record<string, AnyHex>;
    readonly revision: number;
    questions: Record<string, Question | undefined>;
    rules?: Schema<"Ruleset">;
    read(): Promise<void>;
    hasMovedOn(): Promise<boolean>;
    picture(): Promise<string>;
    findRoute(journey: Journey): Promise<Schema<"Itinerary">>;
    outlook?(journey: Journey, route: Schema<"Itinerary">, signal: AbortSignal): Promise<Content>;
    takeReport(report: Schema<"Report" | "SplitParty" | "OrderReport">): void;
    askToRepeat?(body: Values, news: string): Promise<Values | null>;
    mapTools(): Content;
    key(id: string): Content;
    orders(): Content;
    turn(): Turn;
    told(): Told;
    panels(): Content;
  }
}
