import type { Adapter, Build, Diagnostic } from "@xcaf/core";
import { buildProblems, labelOf } from "@xcaf/core/internal";
import { RUNNER_DATA } from "@xcaf/runner/internal";
import { gitignoreProblems } from "../diagnostics/gitignore.js";
import type { FileSystem } from "../disk/host.js";
import { findRepository } from "../git/repository.js";
import { runnerDataIn } from "./runner-data.js";

type Written = { surface: string; targets: string[] };

function unenforcedHooks(adapter: Adapter, build: Build): Diagnostic[] {
  const { id, layout } = adapter;
  if (!layout.hooksOnlyAtTop) return [];
  const isHook = ({ surface, targets }: Written) => surface === "hooks" && targets.includes(id);
  // Where hooks are code, no shared file lists them.
  const file =
    build.sharedFiles.find(({ claims }) => claims.some(isHook)) ??
    build.files.find((each) => isHook(each) && each.path.endsWith(RUNNER_DATA));
  if (!file) return [];
  const { hooks = [], denials = [], asks = [] } = runnerDataIn({ build, adapter }) ?? {};
  const names = [...new Set([...hooks.map(({ label }) => label), ...denials, ...asks])].join(", ");
  const what = `the hooks in ${file.path}${names && ` (${names})`}`;
  const why = "It reads hooks only at the top of a repository, and this project is in a folder below that.";
  return [buildProblems.RESTRICTION_UNENFORCED({ file: file.path }, what, labelOf(adapter), why)];
}

function unreadFiles(adapter: Adapter, { files }: Build): Diagnostic[] {
  const ofTarget = files.filter(({ targets }) => targets.includes(adapter.id));
  const unread = (adapter.layout.foldersOnlyAtTop ?? []).filter((folder) =>
    ofTarget.some(({ path }) => path.startsWith(`${folder}/`)),
  );
  return unread.length > 0
    ? [gitignoreProblems.UNREAD_IN_SUBFOLDER(undefined, labelOf(adapter), unread.join(", "))]
    : [];
}

/** Warns of what a runtime reads only at the top of a repository, if the outputs are in a folder below that. */
export function hooksBelowTop(adapter: Adapter, build: Build, fs: FileSystem, outputRoot: string): Diagnostic[] {
  const warnings = [...unenforcedHooks(adapter, build), ...unreadFiles(adapter, build)];
  if (warnings.length === 0 || (findRepository(fs, outputRoot)?.top ?? outputRoot) === outputRoot) return [];
  return warnings.map((warning) => ({ ...warning, target: adapter.id }));
}
