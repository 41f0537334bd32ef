// Too slow for CI. It needs XCAF_VERIFY_CORPUS beside XCAF_REAL_CORPUS, and `-t` picks repositories and runtimes.
// `verify` runs none of a repository's hooks or servers.
import { describe, expect, test } from "vitest";
import { archive, giveAllTargets, repositories, unpack } from "./support/corpus.js";
import { runtimesIn } from "./support/facts.js";
import { online, xcaf } from "./support/runtimes.js";

/** These say that a resource, though it is written, may not load. */
const ABOUT_A_RESOURCE = ["TEXT_NOT_LOADED", "VALUE_CHANGED"];

/** The text that a warning says a runtime will not get: all of a hidden file, or the end of a cut one. */
function textLostTo({ code, message, file }, project) {
  if (code === "FILE_HIDDEN") return project.read(file);
  if (code !== "TEXT_CUT") return "";
  const [, path, limit, total] = /cuts (.*?)(?: and the files above it)? at (\d+) bytes, and it would hold (\d+)/.exec(
    message,
  );
  return Buffer.from(project.read(path))
    .subarray(limit - total)
    .toString();
}

/** How a context or rule ends. A line with a link or an import may read otherwise in an output. */
const lastWordsOf = ({ sources: [source] }, project) =>
  project
    .read(source)
    .split(/\r?\n/)
    .findLast((line) => /\w/.test(line) && !/\]\(|@/.test(line))
    .trim()
    .slice(-40);

/** The context or rule that a finding is about: its own resource, or the one of which an agent lacks its copy. */
const textBehind = (resource, all) =>
  all
    .filter(({ kind }) => kind === "context" || kind === "rule")
    .find((text) => text === resource || resource.detail?.startsWith(`Its copy of the ${text.kind} "${text.name}"`));

function explains(warning, resource, all, project) {
  const text = textBehind(resource, all);
  if (text && textLostTo(warning, project).includes(lastWordsOf(text, project))) return true;
  return resource.sources.includes(warning.file) && ABOUT_A_RESOURCE.includes(warning.code);
}

// The runtimes are the outer list: with no archive there are no repositories, and vitest fails a file with no suite.
describe.skipIf(!archive || !process.env.XCAF_VERIFY_CORPUS).each(runtimesIn("corpus"))("on %s,", (target) => {
  test.each(repositories)("%s, given all targets, has nothing missing, or a warning said why", async (name) => {
    const project = unpack(name);
    await giveAllTargets(project);
    const warnings = JSON.parse((await xcaf(project, `validate --json --target ${target}`)).stdout).diagnostics;
    const { resources, diagnostics } = JSON.parse((await online(project, `verify --json --target ${target}`)).stdout);
    expect(diagnostics).toEqual([]);
    expect(resources).not.toEqual([]);

    const unexplained = resources
      .filter(({ status }) => status === "missing" || status === "cut")
      .filter((resource) => !warnings.some((warning) => explains(warning, resource, resources, project)));
    expect(unexplained.map(({ kind, name, status, detail = "" }) => `${status}: ${kind} ${name} ${detail}`)).toEqual(
      [],
    );
  });
});
