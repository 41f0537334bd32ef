import type { Adapter, Build } from "@xcaf/core";
import { RUNNER_DATA, type RunnerData } from "@xcaf/runner/internal";
import { bufferOf } from "../disk/content.js";

/** The hooks and denials that a build gives this target's runner. Undefined if it has no runner. */
export function runnerDataIn({ build, adapter }: { build: Build; adapter: Adapter }): RunnerData | undefined {
  const file = build.files.find(({ path }) => path === `${adapter.layout.folder}/${RUNNER_DATA}`);
  return file && JSON.parse(`${bufferOf(file.content)}`);
}
