/// <reference path="./raw.d.ts" />
import bundled from "../../generated/relay.txt?raw";
import type { Relay } from "../format/relay.js";

// `bundled` is `src/script/main.ts`. Each copy holds its runtime's description, so that it works before there is data.

/** The script as a command, for a runtime's hooks. */
export const relayScript = (relay: Relay): string =>
  `${bundled}module.exports.runHook(${JSON.stringify(relay, null, 2)});\n`;

/** The script as a module, for a runtime whose hooks are code. It exports `answer(args, payload)`. */
export const relayModule = (relay: Relay): string =>
  `${bundled}module.exports = { answer: module.exports.answer.bind(null, ${JSON.stringify(relay, null, 2)}) };\n`;
