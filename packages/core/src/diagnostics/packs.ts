import { catalogue, suggest } from "./diagnostic.js";

/** Faults in how packs fit into a project. */
export const packProblems = catalogue({
  PACK_NOT_LOADED: [
    "error",
    (pack: string) => [
      `The sources of the pack "${pack}" were not loaded.`,
      "Run `xcaf pack install`. A program that calls `loadProject` passes them as `packs`.",
    ],
  ],
  PACK_NOT_ALLOWED: [
    "warning",
    (pack: string, parts: string) => [
      `What runs code or grants a right in the pack "${pack}" is not written: ${parts}.`,
      `\`xcaf pack allow ${pack}\` shows it and asks. Or leave it out with \`only\`.`,
    ],
  ],
  PACK_CONSENT_LAPSED: [
    "warning",
    (pack: string, parts: string) => [
      `The pack "${pack}" has changed since it was allowed, so this is not written, and guards nothing: ${parts}.`,
      `\`xcaf pack allow ${pack}\` shows it and asks again.`,
    ],
  ],
  PACK_NEEDS_PROJECT: [
    "error",
    (what: string, pack: string, item: string) => [
      `The ${what} of the pack "${pack}" uses the pack's own files, which it would look for in whichever project is open.`,
      `Leave it out of the global sources, with \`only: ["!${item}"]\`, and add the pack to the projects that need it.`,
    ],
  ],
  PACK_CLASH: [
    "error",
    (what: string, first: string, second: string, item: string) => [
      `The packs "${first}" and "${second}" both have ${what}.`,
      `Leave one out, with \`only: ["!${item}"]\` in its pack's entry.`,
    ],
  ],
  PACK_ITEM_REPLACED: [
    "info",
    (what: string, pack: string, item: string) => [
      `This replaces the ${what} of the pack "${pack}".`,
      `Rename it to keep both. If you mean it, add "!${item}" to that pack's \`only\`.`,
    ],
  ],
  PACK_ITEM_UNKNOWN: [
    "warning",
    (entry: string, pack: string, items: string[]) => [
      `"${entry}" matches nothing in the pack "${pack}".`,
      suggest(entry.replace(/^!/, ""), items, "The pack is empty."),
    ],
  ],
  PACK_LINK_LEFT_OUT: [
    "warning",
    (what: string, needed: string, item: string) => [
      `The ${what} refers to the ${needed}, which \`only\` leaves out.`,
      `Add "${item}" to its pack's \`only\`.`,
    ],
  ],
  PACK_PART_LOST: [
    "warning",
    (pack: string, why: string) => [
      `This part of the pack "${pack}" does not work as it is written: ${why}.`,
      "Tell the pack's author, or write your own in xcaf/. If you do not need it, list what you do need in `only`.",
    ],
  ],
  PACK_KEY_IGNORED: [
    "warning",
    (pack: string, key: string) => [
      `\`${key}\` has no effect in a pack, so it is ignored in "${pack}".`,
      "If you need it, set it in this project's own sources.",
    ],
  ],
  PACK_UNSELECTED: [
    "warning",
    (pack: string, key: string) => [
      `No blueprint selects anything of the pack "${pack}", so it reaches nobody.`,
      `Name its items in a blueprint, or take all of a kind with \`${key}: ["pack:${pack}"]\`.`,
    ],
  ],
});
