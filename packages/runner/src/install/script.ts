/// <reference path="./raw.d.ts" />
import bundled from "../../generated/runner.txt?raw";
import type { RunnerData } from "../format/data.js";

/** The bundle of `src/script/main.ts`. It is the same for every runtime. */
export const runnerScript: string = bundled;

export const runnerDataText = (data: RunnerData): string => `${JSON.stringify(data, null, 2)}\n`;
