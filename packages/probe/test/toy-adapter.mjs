const cell = (sees) => ({ sees, evidence: "measured", version: "1.0.0", date: "2026-01-01" });
const file = (path, surface, resource) => ({ path, surface, content: `${resource.body}\n`, from: [resource] });

const runtime = {
  bin: "toy",
  headless: {
    can: {},
    clashed: (stderr) => stderr.includes("The store is busy."),
    launch: ({ prompt, resume }) => ({ args: resume ? [resume] : [], stdin: prompt }),
    outcome: (events) => events.at(-1) ?? {},
  },
  scripted: {
    protocol: "openai-chat",
    prepare: ({ url }) => ({ env: { TOY_URL: url } }),
    calls: {
      shell: (command) => ({ name: "shell", input: { command } }),
      read: (path) => ({ name: "read", input: { path } }),
      spawn: (input) => ({ name: "spawn", input }),
    },
  },
};

export default {
  contract: 1,
  id: "toy",
  supports: { agent: "native" },
  boundary: { version: 1, surfaces: { context: { subagent: cell("old") }, rule: { subagent: cell("new") } } },
  layout: {
    folder: ".toy",
    loads: [{ path: ["TOY.md", ".toy/rules/*"] }],
    places: [{ context: "TOY.md", rule: ".toy/rules/{name}.md" }],
  },
  render: ({ agents, placements }) => ({
    outputs: [
      ...agents.map((agent) => file(`.toy/agents/${agent.name}.md`, "agent", agent)),
      ...placements.map(({ path, surface, resource }) => file(path, surface, resource)),
    ],
  }),
  runtime: async () => ({ default: runtime }),
};
