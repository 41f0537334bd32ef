import { catalogue, suggest } from "@xcaf/core/internal";

/** What can go wrong in finding, fetching and pinning a pack. */
export const packSourceProblems = catalogue({
  PACK_SOURCE_INVALID: [
    "error",
    (why: string) => [
      `This is not a pack's source: ${why}.`,
      "Write ./folder, npm:<package>, or a git URL with an optional #ref. `xcaf pack add` also takes owner/repo.",
    ],
  ],
  PACK_URL_HAS_SECRET: [
    "error",
    (url: string) => [
      `The URL for ${url} holds a login, password or token, which would be committed with it.`,
      "Give the URL without it. git gets your credentials from its credential helper or your SSH key.",
    ],
  ],
  PACK_NOT_INSTALLED: [
    "error",
    (name: string, why: string, remedy: string) => [`The pack "${name}" is not here: ${why}.`, remedy],
  ],
  PACK_REFUSED: [
    "error",
    (name: string, why: string) => [
      `The pack "${name}" is refused: ${why}.`,
      "Use `path` to take only a folder of it, or ask its author to mend it.",
    ],
  ],
  PACK_EMPTY: [
    "error",
    (name: string) => [
      `The pack "${name}" has no xcaf sources, skills or plugin.`,
      "If they are in a folder of it, name that folder with `path` (--path).",
    ],
  ],
  PACK_AMBIGUOUS: [
    "error",
    (name: string, paths: string) => [
      `The pack "${name}" is a marketplace with several plugins.`,
      `Choose one with \`path\` (--path): ${paths}.`,
    ],
  ],
  PACK_NOT_PINNED: [
    "error",
    (name: string) => [
      `xcaf.lock has no pin for the URL, ref and path of the pack "${name}".`,
      "Run `xcaf pack install`, and commit xcaf.lock.",
    ],
  ],
  PACK_PIN_UNUSED: [
    "error",
    (source: string) => [
      `xcaf.lock pins ${source}, which \`packs\` does not list.`,
      "Run `xcaf pack install`, and commit xcaf.lock.",
    ],
  ],
  PACK_LOCK_CONFLICT: [
    "error",
    (what: string, command: string) => [
      `A merge left ${what} in xcaf.lock.`,
      `Run \`${command}\`, and commit xcaf.lock.`,
    ],
  ],
  PACK_LOCK_UNREADABLE: [
    "error",
    (why: string) => [
      `xcaf.lock cannot be read: ${why}.`,
      "Restore it from git. Or delete it and run `xcaf pack install`, which pins every pack at its newest commit.",
    ],
  ],
  PACK_FETCH_FAILED: [
    "error",
    (source: string, why: string) => [
      `Could not fetch ${source}: ${why}`,
      "Check the URL, and that `git ls-remote` can read it with your credentials.",
    ],
  ],
  PACK_REF_UNKNOWN: [
    "error",
    (url: string, ref: string, refs: string[]) => [
      `${url} has no branch, tag or commit "${ref}".`,
      suggest(ref, refs, "The repository is empty."),
    ],
  ],
  PACK_PATH_UNKNOWN: [
    "error",
    (url: string, path: string, folders: string[]) => [
      `${url} has no folder "${path}".`,
      suggest(path, folders, "It has no folders. Leave `path` out."),
    ],
  ],
  PACK_PIN_BROKEN: [
    "error",
    (name: string, why: string) => [
      `The pack "${name}" cannot be installed as xcaf.lock pins it: ${why}.`,
      `Find out why. To pin what is there now, run \`xcaf pack update ${name}\`.`,
    ],
  ],
  PACK_NOT_LISTED: [
    "error",
    (name: string, names: string[]) => [
      `The project has no pack "${name}".`,
      suggest(name, names, "Add one with `xcaf pack add`."),
    ],
  ],
  PACK_ALREADY_LISTED: [
    "error",
    (name: string) => [
      `The project already has a pack "${name}".`,
      `Give this one another name with --name. To change that one, edit its entry or run \`xcaf pack update ${name}\`.`,
    ],
  ],
  PACK_LIST_NOT_EDITABLE: [
    "error",
    (why: string) => [`xcaf cannot edit \`packs\`: ${why}.`, "Make the change by hand, then run `xcaf pack install`."],
  ],
  PACK_FOLDER_NOW_OWN: [
    "warning",
    () => [
      "The manifests in this folder are now among the project's own sources, and need no consent.",
      "Delete the folder, or give it a project.xcaf, before you apply.",
    ],
  ],
  PACK_COPY_OUTDATED: [
    "error",
    (path: string) => [
      `The session would use a pack's own files, and ${path} is missing or out of date.`,
      "Run `xcaf apply` first.",
    ],
  ],
  PACK_CONSENT_NOT_GIVEN: [
    "error",
    (name: string, digest: string) => [
      `The pack "${name}" is not allowed yet. With no terminal to ask in, consent needs its digest.`,
      `Once you have read what it runs and grants: \`xcaf pack allow ${name} --digest ${digest}\`.`,
    ],
  ],
  PACK_DIGEST_DIFFERS: [
    "error",
    (name: string) => [
      `That is not the digest of the pack "${name}". The pack may have changed since you read it.`,
      `Run \`xcaf pack allow ${name}\` to see what it runs and grants now.`,
    ],
  ],
});
