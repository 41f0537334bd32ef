// Fits newly imported settings and hooks in with those that the project has. Blocks of one name add up.
import { type Imported, resolveBlueprint, unique } from "@xcaf/core/internal";
import { lastApply } from "../records/history.js";
import { appendTo } from "./append.js";
import type { ImportContext } from "./context.js";
import { editHeader } from "./patch.js";

const JOINING_KEYS = ["kind", "version", "name", "except", "native", "output", "imported-from"];

const keysIn = (manifest: string) =>
  manifest.match(/^[\w-]+(?=:)/gm)?.filter((key) => !JOINING_KEYS.includes(key)) ?? [];

function move({ files, resources }: Imported, from: string, to: string): void {
  const moved = (path: string) => (path.startsWith(`${from}/`) ? to + path.slice(from.length) : path);
  for (const file of files) file.path = moved(file.path);
  for (const resource of resources) resource.source = moved(resource.source);
}

function editManifest({ files }: Imported, source: string, edit: Parameters<typeof editHeader>[2]): void {
  for (const file of files) if (file.path === source) file.content = editHeader(`${file.content}`, 1, edit);
}

/** A blueprint selects one block of each kind by name. Under another name, a new one would never be applied. */
function takeNamesInForce(imported: Imported, { workspace: { project }, records, inUse }: ImportContext): void {
  const inForce = lastApply(records, inUse).blueprint ?? project.manifest["default-blueprint"];
  const selected = inForce ? resolveBlueprint(project, inForce) : {};
  for (const kind of ["settings", "hooks"] as const) {
    const name = selected[kind] ?? "default";
    if (name === "default") continue;
    for (const resource of imported.resources.filter((each) => each.kind === kind)) {
      editManifest(imported, resource.source, (document) => document.set("name", name));
      resource.name = name;
    }
    move(imported, `xcaf/${kind}/default`, `xcaf/${kind}/${name}`);
  }
}

export function fitNewBlocks(imported: Imported, context: ImportContext): void {
  const { changes, workspace } = context;
  takeNamesInForce(imported, context);
  const settings = imported.resources.find(({ kind }) => kind === "settings");
  if (!settings) return;
  const { name, source, targets } = settings;
  // A target that is added later gets both blocks. If they may set one key, the new one is kept from every other
  // target.
  const newKeys = keysIn(`${imported.files.find(({ path }) => path === source)?.content}`);
  const mayClash = name !== "default" || keysIn(changes.text(source)).some((key) => newKeys.includes(key));
  const others = unique(workspace.catalog.names.values()).filter((id) => !targets.includes(id));
  if (mayClash) editManifest(imported, source, (document) => appendTo(document, "except", others));
  if (changes.has(source)) move(imported, `xcaf/settings/${name}`, `xcaf/settings/${targets.join("-")}`);
}
