import { claimsOf, compile, defineAdapter, loadProject } from "@xcaf/core";

export const head = (kind, name, rest = "") => `kind: ${kind}\nversion: "1.0"\nname: ${name}\n${rest}\n`;
export const withBody = (kind, name, body, rest = "") => `---\n${head(kind, name, rest)}---\n${body}\n`;
export const agent = (name, rest = "", body = `You are ${name}.`) =>
  withBody("agent", name, body, `description: About ${name}.\n${rest}`);
export const documents = (...all) => all.join("---\n");

export const load = (files, options = {}) =>
  loadProject({
    files: Object.entries(files).map(([path, file]) => (file.content ? { path, ...file } : { path, content: file })),
    ...options,
  });

const cell = (sees) => ({ sees, evidence: "documented", url: "https://example.com/docs" });
const boundary = (sees) => ({
  version: 1,
  surfaces: { context: { subagent: cell(sees) }, rule: { subagent: cell(sees) } },
  subagents: {
    custom: { startsWith: "session", evidence: "unknown" },
    builtIn: { scout: { startsWith: "nothing", evidence: "unknown" } },
  },
});

const KINDS = ["agent", "skill", "command", "mcp", "hooks", "settings", "memory"];

function fake(id, { layout, sees = "new", ...rest }) {
  return defineAdapter({
    contract: 1,
    id,
    supports: Object.fromEntries(KINDS.map((kind) => [kind, "native"])),
    boundary: boundary(sees),
    layout: { folder: `.${id}`, ...layout },
    render: ({ placements, agents, skills, mcp }) => ({
      outputs: [
        ...placements.map(({ path, surface, resource, body }) => ({
          path,
          surface,
          content: `${body}\n`,
          from: [resource],
        })),
        ...[...agents, ...skills].map((each) => ({
          path: `.${id}/${each.kind}s/${each.name}.md`,
          surface: each.kind,
          content: `${each.body}\n`,
          from: [each],
        })),
        ...mcp.map((server) => ({
          path: `.${id}/config.toml`,
          surface: "mcp",
          format: "toml",
          claims: claimsOf({ servers: { [server.name]: { command: server.command } } }, 2),
          from: [server],
        })),
      ],
    }),
    ...rest,
  });
}

const relay = { script: ".alpha/relay.cjs", events: {}, firedHere: [], sessionField: "id", agentField: "agent" };

/** Locks its instructions. It reads beta's root file too, unless the two are identical, and beta's skills. */
export const alpha = fake("alpha", {
  sees: "old",
  relay,
  layout: {
    loads: [
      { path: "{ALPHA,BETA}.md", once: "identical" },
      { path: ".alpha/rules/**" },
      { path: ".{alpha,beta}/skills/*", once: "name" },
    ],
    places: [{ context: "ALPHA.md", rule: ".alpha/rules/{name}.md", "scoped-rule": ".alpha/rules/{name}.md" }],
  },
});

/** Reloads its instructions, which it keeps in one file. With no file of its own it falls back to alpha's. */
export const beta = fake("beta", {
  layout: {
    loads: [
      { path: "BETA.private.md" },
      { path: "BETA.md", unless: ["BETA.private.md"], maxBytes: 5000 },
      { path: "ALPHA.md", unless: ["BETA.md", "BETA.private.md"] },
    ],
    places: [
      { context: "BETA.md", rule: "BETA.md" },
      { context: "BETA.private.md", rule: "BETA.private.md" },
    ],
  },
});

/** Reads nothing of the others'. */
export const loner = fake("loner", {
  layout: { loads: [{ path: ".loner/**" }], places: [{ context: ".loner/all.md", rule: ".loner/all.md" }] },
});

export const targetNames = new Map([...["alpha", "beta", "loner"].map((id) => [id, id]), ["b2", "beta"]]);

export function build(files, { adapters = [alpha], sources, ...options } = {}) {
  const result = compile(load(files, sources), { adapters, targetNames, ...options });
  const text = (content) => (typeof content === "string" ? content : new TextDecoder().decode(content));
  const withSeverity = (level) => result.diagnostics.filter(({ severity }) => severity === level);
  return {
    ...result,
    text: Object.fromEntries(result.files.map(({ path, content }) => [path, text(content)])),
    errors: withSeverity("error"),
    warnings: withSeverity("warning"),
  };
}

export const codes = (diagnostics) => diagnostics.map(({ code }) => code);

/** What core hands to an adapter. Throws if the sources have errors. */
export function inputOf(files, { adapter = alpha, ...options } = {}) {
  let input: never;
  const render = (given) => {
    input = given;
    return { outputs: [] };
  };
  const { errors } = build(files, { adapters: [{ ...adapter, render }], ...options });
  if (errors.length > 0) throw new Error(errors.map(({ message }) => message).join("\n"));
  return input;
}

export const names = (resources) => resources.map(({ name }) => name);
