// The commands that the cache can answer. Both bundles have them, each with its own handlers.
import type { CommandSpec } from "../flags/command-spec.js";
import { pick, toggle, valued } from "../flags/options.js";

export const changing = () => pick("targets", "yes", "dryRun", "force", "backup", "outputDir", "config", "global");

export const applyCommand = (): CommandSpec => ({
  usage: "apply",
  description: "write the project, or one blueprint of it, for its targets",
  options: [
    ...pick("blueprint", "varFile", "switching"),
    toggle("--watch", "apply again whenever a source changes").conflicts(["check", "dryRun"]),
    valued("--project <name>", "a project from the registry").conflicts(["config", "global"]),
    toggle("--require-live", "write nothing unless every change will reach the next subagent"),
    toggle("--check", "write nothing, and fail unless the outputs and xcaf.sum are up to date"),
    ...changing(),
  ],
});

export const statusCommand = (): CommandSpec => ({
  usage: "status",
  description: "show what is applied, what was edited, what is out of date, and each session's blueprint",
  options: [
    toggle("--all", "list unchanged files and older sessions too"),
    ...pick("blueprint", "targets", "outputDir", "config", "global"),
  ],
});

export const useCommand = (): CommandSpec => ({
  usage: "use [blueprint]",
  description: "give this session a blueprint's contexts and rules or, with no name, list the blueprints",
  options: [
    toggle("--subagents", "only its subagents, and not its main agent"),
    valued("--session <id>", "another session, by an id from `xcaf status`"),
    toggle("--reset", "end the choice").conflicts("subagents"),
    ...pick("config"),
  ],
});
