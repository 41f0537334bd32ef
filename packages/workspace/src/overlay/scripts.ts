// Where a blueprint has hook scripts of its own, all of its scripts go in the overlay, since one may call another.
import type { BuiltFile, OverlayRequest } from "@xcaf/core";
import { canonical, folderOf, groupBy, unique, valueOfClaims } from "@xcaf/core/internal";
import { commandInOverlay, mentionsRunner, RUNNER_DATA, type RunnerData, runnerDataText } from "@xcaf/runner/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { runnerDataIn } from "../build/runner-data.js";
import type { Additions } from "./difference.js";

/** Where the copies are, inside the overlay's folder. */
const COPIES = "scripts";

/** Points each path in a text at the overlay's copy. A script in the user's home has no such copy. */
function redirector(scripts: BuiltFile[], usual: string, copies: string): (text: string) => string {
  const inUsual = scripts.filter(({ path }) => path.startsWith(`${usual}/`) && !mentionsRunner(path));
  const folders = unique(["hooks", ...inUsual.map(({ path }) => path.slice(usual.length + 1).split("/")[0])]);
  return (text) =>
    text.replace(/[^\s"']+/g, (word) => {
      const folder = /^~|HOME/.test(word) ? undefined : folders.find((name) => word.includes(`${usual}/${name}/`));
      return folder ? word.replace(`${usual}/${folder}/`, (path) => `${copies}/${path}`) : word;
    });
}

/** The checkout's runner goes on, so the overlay's gets only what that one lacks. Undefined if that is nothing. */
function addedRunnerData(wanted: CompiledTarget, applied: CompiledTarget, changed: string[]): RunnerData | undefined {
  const [data, inCheckout] = [runnerDataIn(wanted), runnerDataIn(applied)];
  if (!data) return undefined;
  const known = new Set(inCheckout?.hooks.map(canonical));
  const hooks = data.hooks.filter(
    (hook) => !known.has(canonical(hook)) || hook.scripts?.some((script) => changed.includes(script)),
  );
  const hasNewDenial = data.denials.some((rule) => !inCheckout?.denials.includes(rule));
  // With the checkout's questions too, the user would be asked twice.
  const asks = data.asks?.filter((rule) => !inCheckout?.asks?.includes(rule));
  return hooks.length > 0 || hasNewDenial || asks?.length ? { ...data, hooks, asks } : undefined;
}

function dataForOverlay(data: RunnerData, redirect: (text: string) => string, copies: string): string {
  return runnerDataText({
    ...data,
    root: `${data.root}/${copies.replace(/[^/]+/g, "..")}`,
    hooks: data.hooks.map((hook) => ({
      ...hook,
      command: redirect(hook.command),
      scripts: hook.scripts?.map(redirect),
    })),
  });
}

/** The runner's entries, which the overlay needs even if the checkout has the same. */
const runnerEntriesOf = ({ build, adapter }: CompiledTarget, copies: string) =>
  build.sharedFiles.flatMap(({ path, claims }) =>
    claims
      .filter(({ targets, value }) => targets.includes(adapter.id) && mentionsRunner(JSON.stringify(value)))
      .map((claim) => ({
        ...claim,
        path,
        value: JSON.parse(JSON.stringify(claim.value), (_, inner) =>
          typeof inner === "string" && mentionsRunner(inner) ? commandInOverlay(inner, copies) : inner,
        ),
      })),
  );

/** Splits the additions into the scripts, which xcaf places, and the files and values that the adapter does. */
export function withOwnScripts(additions: Additions, wanted: CompiledTarget, applied: CompiledTarget, folder: string) {
  const { build, adapter } = wanted;
  const usual = adapter.layout.folder;
  const copies = `${folder}/${COPIES}`;
  const isScript = ({ surface, targets }: BuiltFile) => surface === "hooks" && targets.includes(adapter.id);
  const changed = additions.files.filter(isScript).map(({ path }) => path);
  const runner = addedRunnerData(wanted, applied, changed);
  const isNeeded = ({ path }: BuiltFile) => runner || !mentionsRunner(path);
  const hasOwn = runner || changed.some((path) => !mentionsRunner(path));
  const scripts = hasOwn ? build.files.filter(isScript).filter(isNeeded) : [];
  const redirect = redirector(scripts, usual, copies);

  const direct = additions.claims
    .filter(({ value }) => !mentionsRunner(JSON.stringify(value)))
    .map((claim) =>
      hasOwn && claim.surface === "hooks"
        ? { ...claim, value: JSON.parse(redirect(JSON.stringify(claim.value))) }
        : claim,
    );
  const claims = [...direct, ...(runner ? runnerEntriesOf(wanted, copies) : [])];
  const values = [...groupBy(claims, ({ path }) => path)].map(([path, some]) => [path, valueOfClaims(some)]);
  // Where a runtime's hooks are code, its adapter has to load the plugin that calls the runner.
  const plugins = scripts.filter(
    ({ path }) => mentionsRunner(path) && !path.startsWith(`${usual}/${folderOf(RUNNER_DATA)}/`),
  );
  return {
    scripts: scripts.map((script) => ({
      ...script,
      path: `${COPIES}/${script.path}`,
      content: runner && script.path.endsWith(RUNNER_DATA) ? dataForOverlay(runner, redirect, copies) : script.content,
    })),
    files: [...additions.files.filter((file) => !isScript(file)), ...plugins],
    values: Object.fromEntries(values) as OverlayRequest["values"],
  };
}
