// The rule system of the game on this page: its words and its units. It holds no rules.

import { byId } from "./dom.js";
import { circus } from "./systems/circus.js";
import { patrol } from "./systems/patrol.js";
import { richthofen } from "./systems/richthofen.js";

/** @type {Record<string, RuleSystem>} */
const SYSTEMS = { richthofen, circus, patrol };

export const system = SYSTEMS[String(byId("game").dataset.rules)];

/** @param {number} altitude */
export const height = (altitude) => `${altitude.toLocaleString("en")}\u00a0${system.heights.unit}`;
