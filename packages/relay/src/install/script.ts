/// <reference path="./raw.d.ts" />
import bundled from "../../generated/relay.txt?raw";

/** The text of the script: `src/script/main.ts`, bundled. */
export const RELAY_SCRIPT: string = bundled;
