import { list } from "@xcaf/workspace";
import { LISTED_KINDS } from "../flags/list-kinds.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { plural } from "../terminal/words.js";

export interface Flags extends CommonFlags, Partial<Record<keyof typeof LISTED_KINDS, string | true>> {
  /** `true` asks for the blueprints themselves. */
  blueprint?: string | true;
  target?: string;
  varFile?: string;
}

const DESCRIPTION_CHARS = 80;

const summaryOf = (description = "") => {
  const text = description.replace(/\s+/g, " ").trim();
  return text.length > DESCRIPTION_CHARS ? `${text.slice(0, DESCRIPTION_CHARS - 3)}...` : text;
};

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const blueprint = flags.blueprint === true ? undefined : flags.blueprint;
  const {
    ok,
    target = "",
    resources,
    diagnostics,
  } = await list({ ...workspaceOptions(flags), blueprint, target: flags.target, varFile: flags.varFile });
  const kinds = [
    ...Object.entries(LISTED_KINDS).map(([name, kind]) => ({
      name,
      kind,
      filter: flags[name as keyof typeof LISTED_KINDS],
    })),
    { name: "blueprint", kind: "blueprint", filter: blueprint ? undefined : flags.blueprint },
  ];
  const isFiltered = kinds.some(({ filter }) => filter !== undefined);
  const groups = kinds
    .filter(({ filter }) => !isFiltered || filter !== undefined)
    .map(({ name, kind, filter }) => {
      const part = typeof filter === "string" ? filter : "";
      return { name, rows: resources.filter((resource) => resource.kind === kind && resource.name.includes(part)) };
    })
    .filter(({ rows }) => rows.length > 0);

  if (flags.json) {
    const rows = groups.flatMap(({ name: kind, rows }) =>
      rows.map(({ name, sources, pack, personal, size }) => ({
        kind,
        name,
        target,
        source: sources.at(-1) ?? "",
        pack,
        personal,
        size,
      })),
    );
    output.json(ok ? rows : { ok, diagnostics });
    return ok;
  }
  output.diagnostics(diagnostics.filter(({ severity }) => severity === "error"));
  for (const { name, rows } of groups) {
    output.line(`${name} (${rows.length})`, "bold");
    const hasOthers = rows.some(({ pack, personal }) => pack || personal);
    const cells = rows.map(({ name, size, sources, pack, personal, description }) => [
      name,
      ...(hasOthers ? [personal ? "personal" : pack ? `pack ${pack}` : ""] : []),
      ...(size ? [plural(size.resources, "resource"), `~${size.tokens} tokens`] : []),
      flags.verbose ? sources.join(", ") : summaryOf(description),
    ]);
    for (const line of table(cells)) output.line(line);
  }
  if (!ok) output.aside("No file was changed.");
  else if (groups.length === 0) output.line("Nothing to list.");
  return ok;
}
