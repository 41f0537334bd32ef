import { envNamesIn, type McpDialect, mcpJson, type Server, type Spot, serverClaims } from "@xcaf/adapter-kit";
import type { OpenCodeDifferences } from "@xcaf/adapter-kit/opencode";

/** Files in an earlier format, which Kilo still reads. A server that was imported from one stays there. */
export const OLDER_FILES = [".kilo/mcp.json", ".kilocode/mcp.json"];

/** A local server gets Kilo's environment, so a variable that is only passed on under its own name needs no entry. */
function withoutInherited(server: Server): Server {
  const env = Object.entries(server.env ?? {}).filter(([name, value]) => value !== `\${env.${name}}`);
  return { ...server, env: env.length > 0 ? Object.fromEntries(env) : undefined };
}

function dropIfItTakesVariables({ command, args, cwd, env, url, headers, oauth }: Server, spot: Spot): boolean {
  const values = [command, args, cwd, env, url, headers, oauth];
  const takesVariables =
    envNamesIn(values).length > 0 ||
    JSON.stringify(values).includes("{env:") ||
    JSON.stringify(headers ?? {}).includes("{file:");
  const why = `A project's config may not refer to variables there. Pass one on under its own name, as in \`env: {KEY: "\${env.KEY}"}\`, or apply the server with --global.`;
  if (takesVariables) spot.drop("the server", why);
  return takesVariables;
}

/** With one `{env:NAME}` in a project's config, Kilo skips that whole file, deny rules and all. */
const withoutVariables = (dialect: McpDialect): McpDialect => ({
  ...dialect,
  transport(type, server, spot) {
    // What `native` holds is written as it is, and `checkReferences` warns of it.
    if (JSON.stringify(spot.resource.native).includes("{env:")) return dialect.transport(type, server, spot);
    const plain = withoutInherited(server);
    return dropIfItTakesVariables(plain, spot) ? undefined : dialect.transport(type, plain, spot);
  },
});

export const olderDialect: McpDialect = {
  ...mcpJson,
  fields: { ...mcpJson.fields, disabled: "disabled" },
  // Nothing is expanded in those files, so a reference there is only ever text.
  env: (name) => `\${env.${name}}`,
  transport: (type, server, spot) =>
    dropIfItTakesVariables(server, spot)
      ? undefined
      : { type: { stdio: server.type, sse: "sse", http: "streamable-http" }[type] },
};

export const servers: OpenCodeDifferences["servers"] = (rendering, dialect, file) => {
  const { input } = rendering;
  const among = (isOlder: boolean) => {
    const mcp = input.mcp.filter(({ output = "" }) => OLDER_FILES.includes(output) === isOlder);
    return { ...rendering, input: { ...input, mcp } };
  };
  return [
    ...serverClaims(among(false), input.scope === "project" ? withoutVariables(dialect) : dialect, file),
    ...serverClaims(among(true), olderDialect, { path: file.path, format: "json", key: "mcpServers" }),
  ];
};
