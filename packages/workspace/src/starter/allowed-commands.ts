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

/** A block for the targets that have none. An imported block is often for one target only. */
function newBlock(except: string[]): SourceFile {
  const block = {
    kind: "settings",
    version: "1.0",
    name: "default",
    ...(except.length > 0 && { except }),
    permissions: { allow: ENTRIES },
  };
  return {
    path: `xcaf/settings/${except.length > 0 ? "other-targets" : "default"}.xcaf`,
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

  const withBlock = unique(builds.flatMap(([id, { selection }]) => (selection.settings ? id : [])));
  const byEdits = await targetsAllowingAfter(workspace, [...changes.files.values()]);
  const byBoth = await targetsAllowingAfter(workspace, [...changes.files.values(), newBlock(withBlock)]);
  if (byBoth.length <= byEdits.length) return { changes, targets: byEdits };
  changes.add(newBlock(withBlock));
  return { changes, targets: byBoth };
}
