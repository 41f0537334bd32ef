// Too slow for CI. It needs XCAF_VERIFY_CORPUS beside XCAF_REAL_CORPUS, and `-t` picks repositories and runtimes.
// `verify` runs none of a repository's hooks or servers.
import { describe, expect, test } from "vitest";
import { archive, giveAllTargets, repositories, unpack } from "./support/corpus.js";
import { online, RUNTIMES, xcaf } from "./support/runtimes.js";

/** These name a file and not its texts, so they speak for any context or rule, and for an agent's copy of one. */
const ABOUT_A_FILE = ["TEXT_CUT", "FILE_HIDDEN"];
/** These say that a resource, though it is written, may not load. */
const ABOUT_A_RESOURCE = ["TEXT_NOT_LOADED", "VALUE_CHANGED"];

function explains({ code, file }, { kind, sources, detail = "" }) {
  const isText = /^(context|rule)$/.test(kind) || /^Its copy of the (context|rule)/.test(detail);
  return (isText && ABOUT_A_FILE.includes(code)) || (sources.includes(file) && ABOUT_A_RESOURCE.includes(code));
}

describe.skipIf(!archive || !process.env.XCAF_VERIFY_CORPUS).each(repositories)("%s, given all targets,", (name) => {
  test.each(RUNTIMES)("has nothing missing on %s, or a warning said why", async (target) => {
    const project = unpack(name);
    await giveAllTargets(project);
    const warnings = JSON.parse((await xcaf(project, `validate --json --target ${target}`)).stdout).diagnostics;
    const { resources, diagnostics } = JSON.parse((await online(project, `verify --json --target ${target}`)).stdout);
    expect(diagnostics).toEqual([]);
    expect(resources).not.toEqual([]);

    const unexplained = resources
      .filter(({ status }) => status === "missing" || status === "cut")
      .filter((resource) => !warnings.some((warning) => explains(warning, resource)));
    expect(unexplained.map(({ kind, name, status, detail = "" }) => `${status}: ${kind} ${name} ${detail}`)).toEqual(
      [],
    );
  });
});
