import type { Adapter, Build, Diagnostic } from "@xcaf/core";
import { buildProblems, labelOf } from "@xcaf/core/internal";
import type { FileSystem } from "../disk/host.js";
import { findRepository } from "../git/repository.js";
import { runnerDataIn } from "./runner-data.js";

/** Warns where a runtime reads hooks only at the top of a repository, and the outputs are in a folder below that. */
export function hooksBelowTop(adapter: Adapter, build: Build, fs: FileSystem, outputRoot: string): Diagnostic[] {
  const { id, layout } = adapter;
  const isHook = ({ surface, targets }: { surface: string; targets: string[] }) =>
    surface === "hooks" && targets.includes(id);
  const file = layout.hooksOnlyAtTop && build.sharedFiles.find(({ claims }) => claims.some(isHook));
  if (!file || (findRepository(fs, outputRoot)?.top ?? outputRoot) === outputRoot) return [];

  const { hooks = [], denials = [] } = runnerDataIn({ build, adapter }) ?? {};
  const names = [...new Set([...hooks.map(({ label }) => label), ...denials])].join(", ");
  const what = `the hooks in ${file.path}${names && ` (${names})`}`;
  const why = "It reads hooks only at the top of a repository, and this project is in a folder below that.";
  return [{ ...buildProblems.RESTRICTION_UNENFORCED({ file: file.path }, what, labelOf(adapter), why), target: id }];
}
