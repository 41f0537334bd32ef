import type { Adapter } from "@xcaf/adapter-kit";

const CARRIED = ["agent", "skill", "command", "hooks", "other"];
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** The copies of the project's packs, whose hooks and servers run files from there. */
const PACKS = ".xcaf-packs/";

/** A plugin's scripts are found from its own root, wherever it is installed. */
const fromPluginRoot = (text: string) =>
  text.replace(
    /(?:\$\{?CLAUDE_PROJECT_DIR(?::?-[^{}]*)?\}?(\\")?\/|(?<![\w/])(?:\.\/)?)(?:\.claude\/(hooks\/|skills\/)|(\.xcaf-packs\/))/g,
    (_, quote = "", folder, packs) => `\${CLAUDE_PLUGIN_ROOT}${quote}/${folder ?? packs}`,
  );

/** The same for the text of an agent, skill or command that names a pack's file. */
function withPacksInPlugin<File extends { content: Uint8Array | string }>(file: File): File {
  if (typeof file.content !== "string") return file;
  return {
    ...file,
    content: file.content.replace(/(?<![\w/])\.xcaf-packs\//g, () => `\${CLAUDE_PLUGIN_ROOT}/${PACKS}`),
  };
}

export const plugin: Adapter["plugin"] = ({ project: { name, author, ...about }, files, values }) => {
  const { hooks, ...settings } = values[".claude/settings.json"] ?? {};
  const servers = values[".mcp.json"];
  const isCarried = ({ path, surface }: (typeof files)[number]) =>
    path.startsWith(".claude/") && CARRIED.includes(surface);
  const slug =
    name
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/^-|-$/g, "") || "plugin";
  return {
    files: [
      {
        path: ".claude-plugin/plugin.json",
        content: json({ name: slug, ...about, author: author && { name: author } }),
      },
      ...files
        .filter(isCarried)
        .map((file) => ({ ...withPacksInPlugin(file), path: file.path.slice(".claude/".length) })),
      ...files.filter(({ path }) => path.startsWith(PACKS)),
      ...(hooks ? [{ path: "hooks/hooks.json", content: fromPluginRoot(json({ hooks })) }] : []),
      ...(servers ? [{ path: ".mcp.json", content: fromPluginRoot(json(servers)) }] : []),
    ],
    leftOut: [
      ...files.filter((file) => !isCarried(file) && !file.path.startsWith(PACKS)).map(({ path }) => path),
      ...Object.keys(settings).map((key) => `the setting ${key}`),
    ],
  };
};
