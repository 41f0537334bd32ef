import { type FileOutput, fileOf, type Memory, markdown, oneLine } from "@xcaf/adapter-kit";

const FOLDER = ".claude/agent-memory";

function indexLine({ name, title, description }: Memory): string {
  const stem = name.slice(name.indexOf("/") + 1);
  const label = oneLine(title ?? stem).replace(/[[\]\\]/g, "\\$&");
  const link = /[\s()]/.test(stem) ? `<${stem}.md>` : `${stem}.md`;
  return `- [${label}](${link})${description ? `: ${oneLine(description)}` : ""}\n`;
}

/** An entry is named `<agent>/<entry>`. */
export function memoryByAgent(memory: Memory[]): Map<string, Memory[]> {
  const byAgent = new Map<string, Memory[]>();
  for (const entry of memory) {
    const [agent = ""] = entry.name.split("/");
    if (!byAgent.get(agent)?.push(entry)) byAgent.set(agent, [entry]);
  }
  return byAgent;
}

/** An agent's entries and their index. The agent goes on to edit them, so they are only its starting point. */
export function memoryFiles(agent: string, entries: Memory[]): FileOutput[] {
  if (entries.length === 0) return [];
  const files: FileOutput[] = [
    {
      path: `${FOLDER}/${agent}/MEMORY.md`,
      content: entries.map(indexLine).join(""),
      surface: "memory",
      from: entries,
    },
    ...entries.map((entry) =>
      fileOf(entry, "memory", `${FOLDER}/${entry.name}.md`, markdown(entry.native, entry.body)),
    ),
  ];
  return files.map((file) => ({ ...file, editable: true }));
}
