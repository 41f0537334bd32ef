const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

const source = (id: string) => `import {
  type Agent,
  defineAdapter,
  type Fields,
  fileOf,
  markdown,
  mcpJson,
  type Rendering,
  renderParts,
  serverClaims,
  skillFiles,
  standardSkillFields,
  supportsOf,
  writeFields,
} from "@xcaf/adapter-kit";
import boundary from "./boundary.json" with { type: "json" };

// Every path and key here is a placeholder. Replace each with what the runtime really reads.
const label = "${id}";
const folder = ".${id}";

// From a manifest's key to the runtime's. A key that is not listed is dropped, and the user is told.
const agentFields: Fields<Agent> = { name: "name", description: "description" };

const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const content = markdown(writeFields(agentFields, agent, rendering), agent.body);
    return fileOf(agent, "agent", \`\${folder}/agents/\${agent.name}.md\`, content);
  });

const ruleFiles = ({ input }: Rendering) =>
  input.placements.map(({ resource, surface, path, body }) => fileOf(resource, surface, path, markdown({}, body)));

export default defineAdapter({
  contract: 1,
  id: "${id}",
  label,
  supports: supportsOf({ agent: agentFields, skill: standardSkillFields, mcp: mcpJson.fields }),
  boundary,
  layout: {
    folder,
    // List other runtimes' files too, if this one reads them: xcaf then avoids loading a text twice.
    loads: [{ path: \`\${folder}/**/*.md\` }],
    places: [{ context: \`\${folder}/instructions.md\`, rule: \`\${folder}/rules/{name}.md\` }],
  },
  render: renderParts(label, [
    agentFiles,
    ruleFiles,
    (rendering) => skillFiles(rendering, standardSkillFields, { folder: \`\${folder}/skills\` }),
    (rendering) => serverClaims(rendering, mcpJson, { path: \`\${folder}/mcp.json\`, format: "json", key: "mcpServers" }),
  ]),
});
`;

const TEST = `import { test } from "node:test";
import { conformance } from "@xcaf/adapter-kit/testing";
import adapter from "../dist/index.js";

conformance(test, adapter);
`;

const readme = (id: string) => `# xcaf-adapter-${id}

The xcaf adapter for ${id}. \`npm test\` builds it and runs the conformance suite.

Install it in a project, or list its folder under \`adapters\` in \`project.xcaf\`. Then add \`${id}\` to \`targets\`.

\`src/boundary.json\` records what the runtime locks for a session. Leave a cell unknown until you have measured it or
can link to the vendor's documentation.
`;

/** The files of a new adapter's package. */
export function adapterTemplate(id: string, kitVersion: string): Record<string, string> {
  const unknown = { subagent: { sees: "unknown", evidence: "unknown" } };
  return {
    "package.json": json({
      name: `xcaf-adapter-${id}`,
      version: "0.1.0",
      description: `The xcaf adapter for ${id}.`,
      type: "module",
      exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
      files: ["dist"],
      scripts: { build: "tsc", test: "tsc && node --test test/conformance.test.js", prepack: "tsc" },
      dependencies: { "@xcaf/adapter-kit": kitVersion },
      devDependencies: { typescript: "^6.0.3" },
    }),
    "tsconfig.json": json({
      compilerOptions: {
        target: "ES2023",
        module: "NodeNext",
        strict: true,
        resolveJsonModule: true,
        skipLibCheck: true,
        declaration: true,
        rootDir: "src",
        outDir: "dist",
      },
      include: ["src"],
    }),
    "src/index.ts": source(id),
    "src/boundary.json": json({ version: 1, surfaces: { context: unknown, rule: unknown } }),
    "test/conformance.test.js": TEST,
    "README.md": readme(id),
    ".gitignore": "node_modules/\ndist/\n",
  };
}
