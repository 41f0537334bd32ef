import type { Diagnostic } from "@xcaf/core";
import { catalogue, suggest } from "@xcaf/core/internal";

const WAYS_OUT = "or run again with --force, which keeps a backup";

export const workspaceProblems = catalogue({
  NO_PROJECT: [
    "error",
    (folder: string) => [
      `Found no .xcaf manifest for ${folder}.`,
      "Start one with `xcaf init`, or name the project's folder with --config.",
    ],
  ],
  NO_TARGETS: [
    "error",
    (scope: string = "project") => [
      "There is no target to compile for.",
      scope === "global"
        ? "Start with `xcaf init --global`, or pass --target."
        : "List some under `targets` in project.xcaf, or pass --target.",
    ],
  ],
  FILE_NOT_FOUND: ["error", (path: string) => [`${path} does not exist.`, "Check the path."]],
  FOLDER_SKIPPED: ["warning", (why: string) => [`This is not read: ${why}.`, "Move it out of xcaf/."]],
  FOLDER_UNREADABLE: [
    "warning",
    () => [
      "This folder cannot be read, so xcaf looked for no sources in it.",
      "If it holds none, list it in .gitignore. Otherwise mend its permissions.",
    ],
  ],
  LINK_AS_TEXT: [
    "warning",
    (path: string, to: string) => [
      `${path} is a symbolic link to ${to} that git checked out as a text file. xcaf follows it, but a runtime reads only that path.`,
      "Run `git config core.symlinks true` (on Windows, in Developer Mode), then delete the file and check it out again.",
    ],
  ],
  LEADS_OUTSIDE: [
    "error",
    (path: string, where: string) => [
      `${path} leads, through a link, to ${where}, where xcaf does not go.`,
      "Replace the link with the real file or folder.",
    ],
  ],
  ADAPTER_MISSING: ["error", (name: string, remedy: string) => [`The adapter "${name}" is not installed.`, remedy]],
  ADAPTER_INVALID: [
    "error",
    (name: string, fault: string) => [
      `The adapter "${name}" cannot be used: ${fault}.`,
      "Update the adapter or xcaf, or report this to the adapter's author.",
    ],
  ],
  ADAPTER_GONE: [
    "warning",
    (id: string) => [
      `${id} was applied, but its adapter is no longer installed.`,
      `Install it, or run \`xcaf clean --target ${id}\`.`,
    ],
  ],
  APPROVAL_NEEDED: ["warning", (needs: string) => [needs, "xcaf never grants trust or approval for you."]],
  IMPORT_UNSUPPORTED: [
    "error",
    (id: string) => [
      `The adapter "${id}" cannot read its runtime's files.`,
      "Update it, or write the manifests by hand.",
    ],
  ],
  TARGET_OWN_ONLY: [
    "warning",
    (target: string) => [
      `${target} had only instruction files, so it is listed as ${target}:own, and gets nothing that was imported from other runtimes.`,
      `To give it everything, write ${target} in \`targets\`.`,
    ],
  ],
  GUARDS_NOT_SHARED: [
    "warning",
    (what: string, path: string, targets: string[]) => [
      `The ${what} of ${path} do not reach ${targets.join(", ")}, since import gives no runtime more than it had.`,
      "To share them, take the target out of this source's `except`, or delete the key that clears them in its override file.",
    ],
  ],
  NOTHING_TO_IMPORT: [
    "error",
    (folder: string, scope?: string) => [
      `Found nothing to import in ${folder}.`,
      scope === "global"
        ? "Start afresh with `xcaf init --global`."
        : "Run it at the repository's root, or start afresh with `xcaf init`.",
    ],
  ],
  SOURCE_UNKNOWN: [
    "error",
    (name: string, sources: string[]) => [
      `"${name}" names ${sources.length > 0 ? `several sources: ${sources.join(", ")}` : "no source"}.`,
      "Give --into the path of a source file.",
    ],
  ],
  SOURCES_UNFINISHED: [
    "error",
    (command: string) => [
      `An earlier \`xcaf ${command}\` was interrupted, and has written only some of its sources.`,
      `Run \`xcaf ${command}\` again.`,
    ],
  ],
  SECRET_MOVED: [
    "warning",
    (variable: string, file: string) => [
      `This file holds what looks like a secret. The sources refer to it as the variable ${variable}, whose value is in ${file}, which git ignores.`,
      "Teammates set that variable there too. A server gets a reference to an environment variable where they do not.",
    ],
  ],
  SECRET_EXPOSED: [
    "error",
    (variable: string, path: string) => [
      `The secret ${variable} would be written to ${path}, which git would add, and where a reference to an environment variable is not known to work.`,
      `List ${path} in .gitignore (and \`git rm --cached\` it, if it is tracked), or keep the resource from this target with \`except\`.`,
    ],
  ],
  SECRET_COPIED: [
    "warning",
    (source: string) => [
      `This file may hold a secret, and was copied to ${source}.`,
      "Check the copy before you commit it.",
    ],
  ],
  ALREADY_STARTED: [
    "error",
    (folder: string) => [
      `${folder} already has a project.`,
      "`xcaf import` adds to it, and `xcaf init --upgrade` refreshes the skills that init ships.",
    ],
  ],
  NO_RUNTIME: [
    "error",
    (targets: string[]) => [
      "Found no runtime's files here, and no runtime on PATH.",
      `Name one with --target: ${targets.join(", ")}.`,
    ],
  ],
  EXPORT_UNSUPPORTED: [
    "error",
    (runtime: string) => [`There is no plugin format for ${runtime}.`, "Leave --target out."],
  ],
  NOT_IN_PLUGIN: [
    "warning",
    (what: string[]) => [
      `A plugin has no place for ${what.join(", ")}.`,
      "Make a skill of any text that the plugin needs.",
    ],
  ],
  GLOBAL_CONFLICT: ["error", (flag: string) => [`--global cannot go with ${flag}.`, "Leave one of them out."]],
  ADAPTER_ID_INVALID: [
    "error",
    (id: string) => [`"${id}" cannot be an adapter's id.`, "Use a-z, 0-9 and -, and start with a letter."],
  ],
  FOLDER_NOT_EMPTY: [
    "error",
    (folder: string) => [`${folder} already exists, and is not an empty folder.`, "Choose another with --dir."],
  ],
  FILE_FOREIGN: [
    "error",
    (what: string) => [
      `${what} is in the way, and xcaf did not write it.`,
      `Import it into a manifest (\`xcaf import\`, with --global if it is in your home folder's config) or move it aside, ${WAYS_OUT}.`,
    ],
  ],
  FILE_EDITED: [
    "error",
    (what: string) => [
      `${what} was edited after xcaf wrote it.`,
      `Import the edit into its source (\`xcaf import\`, with --global if it is in your home folder's config) or undo it, ${WAYS_OUT}.`,
    ],
  ],
  BASE_DIFFERS: [
    "error",
    (paths: string[]) => [
      `The committed outputs have text that your global sources do not give, and this would remove it: ${paths.join(", ")}.`,
      "Get the team's sources into ~/.xcaffold, or share them with `xcaf pack add`. --force removes the text.",
    ],
  ],
  PATH_BLOCKED: ["error", (path: string, why: string) => [`${path} cannot be written: ${why}.`, "Move that aside."]],
  FILE_KEPT: [
    "warning",
    (what: string, why: string) => [`${what} is left as it is: ${why}.`, "Delete it yourself if it should go."],
  ],
  ORIGINAL_RESTORED: [
    "warning",
    (what: string) => [
      `${what} goes back to what it was when xcaf took it over. Later changes are then only in the sources.`,
      "To keep today's outputs as plain files instead, run `xcaf apply --force` and then `xcaf eject`.",
    ],
  ],
  COMMENTS_SET_ASIDE: [
    "warning",
    (path: string, keptAt: string) => [
      `Your version of ${path} has comments that no source has. It is kept as ${keptAt}.`,
      "Copy them into the source if they should stay.",
    ],
  ],
  FILE_HIDDEN: [
    "warning",
    (runtime: string, hidden: string, hider: string) => [
      `${runtime} does not load ${hidden} while ${hider} exists.`,
      "Move the text of your own file into a context, and delete the file.",
    ],
  ],
  SHARED_FILE_INVALID: [
    "error",
    (path: string, cause: string) => [
      `xcaf shares ${path} with you, and cannot edit it: ${cause}.`,
      "Mend the file or move it aside.",
    ],
  ],
  SHARED_FILE_NOT_STRICT: [
    "warning",
    (path: string) => [
      `${path} has a comment or a trailing comma. The runtime reads it as strict JSON, and ignores all of it.`,
      "Remove them.",
    ],
  ],
  RECORD_UNREADABLE: [
    "error",
    (path: string, cause: string) => [
      `${path} cannot be read: ${cause}.`,
      "Restore it, or delete it: outputs that are up to date are then adopted.",
    ],
  ],
  RECORD_TOO_NEW: [
    "error",
    (path: string, version: number) => [`${path} has format ${version}, from a newer xcaf.`, "Upgrade xcaf."],
  ],
  OUT_OF_DATE: [
    "error",
    (path: string, how: string, isIgnored?: boolean) => [
      `${path} ${how}.`,
      // An ignored file may hold a secret's value, so we must not advise committing it.
      isIgnored
        ? "Run `xcaf apply`. git ignores this file, so each clone writes its own."
        : "Run `xcaf apply`, and commit the result.",
    ],
  ],
  BLUEPRINT_GONE: [
    "warning",
    (name: string) => [
      `The applied blueprint "${name}" is no longer in the sources.`,
      "Its files stay until the next apply replaces them.",
    ],
  ],
  NOT_LIVE: [
    "error",
    (runtime: string, surface: string, obstacle: string, next: string) => [
      `The ${surface} change would not reach the next ${next} of ${runtime}: it ${obstacle}.`,
      "Put it in the blueprint that the session starts with, or apply without --require-live.",
    ],
  ],
  BLUEPRINT_LOCKED: [
    "warning",
    (child: string, base: string, runtime: string, surfaces: string[], next: string) => [
      `The blueprint "${child}" changes what ${runtime} locks, so a switch from "${base}" will not hand the next ${next} its ${surfaces.join(", ")}.`,
      `Move that to "${base}", or start a new session after the switch.`,
    ],
  ],
  AGENT_UNKNOWN: [
    "error",
    (name: string, where: string, names: string[]) => [
      `There is no agent named "${name}" in ${where}.`,
      suggest(name, names),
    ],
  ],
  ALLOW_BY_HAND: [
    "error",
    (why: string, entries: string[]) => [
      `xcaf cannot add its commands to these settings: ${why}. The rest of init is done.`,
      `Add these under permissions.allow yourself: ${entries.join(", ")}.`,
    ],
  ],
  INTERRUPTED: ["error", () => ["An earlier run was interrupted before it finished.", "Run `xcaf apply`."]],
  RELAY_IDLE: [
    "warning",
    (runtime: string) => [
      `The relay, the hook that switches blueprints in ${runtime}, has no current data here, so it may send nothing.`,
      "Run `xcaf apply`. git does not carry that data, so each clone needs its own, and again after a pull.",
    ],
  ],
  CHANGED_MEANWHILE: [
    "error",
    (what: string) => [`${what} changed after the plan was made.`, "Run the command again."],
  ],
  LOCK_TIMEOUT: [
    "error",
    (holder: string) => ["Another xcaf is still writing here.", `Wait for it to end. Its lock is ${holder}.`],
  ],
  IO_FAILED: [
    "error",
    (cause: string) => [cause, "Check the path's permissions, and that the disk is writable and has room."],
  ],
});

/** Ends a command early. Commands catch it and return its diagnostics. */
export class Stop extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(...diagnostics: Diagnostic[]) {
    super(diagnostics[0]?.message);
    this.diagnostics = diagnostics;
  }
}

/** What to report for a failure of the disk or a `Stop`. Anything else is a bug, and is thrown on. */
export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof Stop) return error.diagnostics;
  const { code, message, path } = error as NodeJS.ErrnoException;
  if (!code || !/^E[A-Z]+$/.test(code)) throw error;
  return [workspaceProblems.IO_FAILED(path ? { file: path } : undefined, message)];
}

/** Ends the command if there is an error among these. */
export function stopOnErrors(diagnostics: Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Stop(...errors);
}
