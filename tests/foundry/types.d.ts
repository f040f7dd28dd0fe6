// What the module's JSDoc names, beyond Foundry's published types: Hexmarch's own schemas, which
// the test generates from the OpenAPI document, and the settings, flags and hooks.

import type { components } from "./hexmarch.js";
import type { Credential } from "./module/api.js";
import type { Party } from "./module/settings.js";

declare global {
  type Api<Name extends keyof components["schemas"]> = components["schemas"][Name];

  interface SettingConfig {
    "hexmarch.parties": Party[];
    "hexmarch.credentials": Record<string, Credential | undefined>;
    "hexmarch.weatherDay": { day?: number };
    "dnd5e.rulesVersion": "modern" | "legacy";
    "dolmenwood.activeUnseason": string;
    "dolmenwood.autoWeather": boolean;
    "dolmenwood.currentWeather": { text: string; effects: string; roll: number };
    "dolmenwood.partyMembers": { sceneId: string; tokenId: string }[];
    "dolmenwood.trackerPaused": boolean;
  }

  interface FlagConfig {
    ChatMessage: {
      hexmarch: { told?: { session: string; first: number; last: number; at?: string } };
    };
  }

  interface CONFIG {
    DND5E: {
      conditionTypes: Record<string, { reduction?: { speed?: number } } | undefined>;
      movementUnits: Record<string, { conversion: number } | undefined>;
    };
    DOLMENWOOD: {
      BASE_YEAR: number;
      DAYS_PER_YEAR: number;
      monthOffsets: Record<string, number>;
      monthToSeason: Record<string, string>;
      unseasonWeatherTable: Record<string, string | undefined>;
      weatherTableNames: Record<string, string>;
    };
  }

  type Movement = TokenDocument.MovementOperation;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "hexmarch.refresh": (news: Api<"RefereeEvent">[]) => void;
      // Foundry 13 has this hook, but the published types do not list it.
      preMoveToken: (token: TokenDocument, movement: Movement) => boolean;
    }
  }
}
