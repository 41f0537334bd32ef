import type { Build, Location, SourceFile } from "@xcaf/core";
import { manifestText, splitTools, unique, uniqueBy } from "@xcaf/core/internal";
import { type Document, isSeq } from "yaml";
import { allBuilds } from "../build/all-builds.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { EditRefused } from "../import/patch.js";
import { SourceChanges } from "../import/sources.js";
import { NO_HISTORY } from "../records/history.js";
import { type Workspace, withSources } from "../sources/open.js";

/** `use` writes only in `.xcaffold/`, and the others only read. */
const COMMANDS = ["use", "status", "list", "explain", "validate", "graph", "runs list", "runs show", "runs diff"];
const ENTRIES = COMMANDS.map((command) => `Bash(xcaf ${command}:*)`);

function addEntries(document: Document): void {
  const path = ["permissions", "allow"];
  const written = document.toJS()?.permissions?.allow ?? [];
  const listed: string[] = typeof written === "string" ? splitTools(written) : written;
  const list = document.getIn(path, true);
  if (!document.get("permissions")) document.set("permissions", document.createNode({ allow: ENTRIES }));
  else if (isSeq(list)) for (const entry of ENTRIES.filter((each) => !listed.includes(each))) list.add(entry);
  else document.setIn(path, document.createNode(unique([...listed, ...ENTRIES])));
}

function addToBlocks(places: Location[], changes: SourceChanges): void {
  const editHeaderAt = changes.headerEditor();
  for (const { file, line = 1 } of places) {
    try {
      if (!changes.has(file)) throw new EditRefused("it is not among the project's own sources");
      editHeaderAt({ file, line }, addEntries);
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      throw new Stop(workspaceProblems.ALLOW_BY_HAND({ file, line }, error.message, ENTRIES));
    }
  }
}

/** The targets whose outputs hold the entries, in whichever form. */
function targetsAllowing({ files, sharedFiles }: Build): string[] {
  const outputs = [
    ...files.map(({ targets, surface, content }) => ({ targets, surface, text: `${content}` })),
    ...sharedFiles.flatMap(({ claims }) => claims.map((claim) => ({ ...claim, text: `${claim.key} ${claim.value}` }))),
  ];
  return unique(
    outputs.flatMap(({ targets, surface, text }) =>
      surface === "settings" && /xcaf.runs diff/.test(text) ? targets : [],
    ),
  );
}

async function targetsAllowingAfter(workspace: Workspace, changed: SourceFile[]): Promise<string[]> {
  const sources = uniqueBy([...changed, ...workspace.sources], ({ path }) => path);
  const [baseline] = await allBuilds(withSources(workspace, sources), NO_HISTORY, {});
  return baseline ? targetsAllowing(baseline.build) : [];
}

/**
 * A block for the targets that have none. Beside an imported block it names its targets, since one that is added later
 * gets the imported block, and cannot have two.
 */
function newBlock(forWhom: { targets: string[] } | { except: string[] }): SourceFile {
  const isBesideAnother = "targets" in forWhom;
  const block = {
    kind: "settings",
    version: "1.0",
    name: "default",
    ...(isBesideAnother
      ? { targets: Object.fromEntries(forWhom.targets.map((id) => [id, {}])) }
      : forWhom.except.length > 0 && forWhom),
    permissions: { allow: ENTRIES },
  };
  return {
    path: `xcaf/settings/${isBesideAnother ? "other-targets" : "default"}.xcaf`,
    content: manifestText(block, undefined),
  };
}

/** The changes that allow those commands under every blueprint, and the targets on which that has an effect. */
export async function planAllowedCommands(
  workspace: Workspace,
): Promise<{ changes: SourceChanges; targets: string[] }> {
  const changes = new SourceChanges(workspace);
  const builds = (await allBuilds(workspace, NO_HISTORY, {})).flatMap(({ targets }) => [...targets]);
  const blocks = builds.flatMap(([, { selection }]) => selection.settings ?? []);
  const lacking = blocks.filter(({ permissions }) => !ENTRIES.every((entry) => permissions?.allow?.includes(entry)));
  const places = lacking.map(({ origin }) => origin.at(["permissions"]));
  addToBlocks(
    uniqueBy(places, ({ file, line }) => `${file} ${line}`),
    changes,
  );

  const lackingBlock = unique(builds.flatMap(([id, { selection }]) => (selection.settings ? [] : id)));
  const byEdits = await targetsAllowingAfter(workspace, [...changes.files.values()]);
  if (lackingBlock.length === 0) return { changes, targets: byEdits };
  // A target that can hold no such rule is left out, or each apply would warn of it.
  const blockFor = (targets: string[]) =>
    newBlock(blocks.length > 0 ? { targets } : { except: lackingBlock.filter((id) => !targets.includes(id)) });
  const byBoth = await targetsAllowingAfter(workspace, [...changes.files.values(), blockFor(lackingBlock)]);
  const gaining = byBoth.filter((id) => !byEdits.includes(id));
  if (gaining.length > 0) changes.add(blockFor(gaining));
  return { changes, targets: byBoth };
}
