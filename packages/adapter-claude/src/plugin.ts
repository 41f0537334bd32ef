import type { Adapter } from "@xcaf/adapter-kit";

const CARRIED = ["agent", "skill", "command", "hooks", "other"];
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A plugin's scripts are found from its own root, wherever it is installed. */
const fromPluginRoot = (text: string) =>
  text.replace(
    /(?:\$\{?CLAUDE_PROJECT_DIR(?::?-[^{}]*)?\}?(\\")?\/|(?<![\w/])(?:\.\/)?)\.claude\/hooks\//g,
    (_, quote = "") => `\${CLAUDE_PLUGIN_ROOT}${quote}/hooks/`,
  );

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
      ...files.filter(isCarried).map((file) => ({ ...file, path: file.path.slice(".claude/".length) })),
      ...(hooks ? [{ path: "hooks/hooks.json", content: fromPluginRoot(json({ hooks })) }] : []),
      ...(servers ? [{ path: ".mcp.json", content: json(servers) }] : []),
    ],
    leftOut: [
      ...files.filter((file) => !isCarried(file)).map(({ path }) => path),
      ...Object.keys(settings).map((key) => `the setting ${key}`),
    ],
  };
};
