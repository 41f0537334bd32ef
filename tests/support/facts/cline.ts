import { createHash } from "node:crypto";

function ownName(name) {
  const plain = name.replace(/[^\w-]+/g, "_");
  return plain === name ? name : `${plain}_${createHash("sha1").update(name).digest("hex").slice(0, 8)}`;
}

export default {
  skips: [
    ...["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
    // It approves every call by default, so nothing is denied for want of an approval.
    "denials",
    // No flag restricts a session's tools.
    "tool-budget",
    // These resume a session, which it does only in its terminal UI. cline.wire.ts tests the rest of them.
    ...["switch", "dispatch", "transcripts"],
    // These test nothing that is particular to it.
    ...["references", "packs", "plugin-packs"],
  ],
  calls: {
    write: (path) => ({ name: "editor", input: { path, new_text: "x" } }),
    search: () => ({ name: "search_codebase", input: { queries: ["CANARY.*"] } }),
    fetch: (url) => ({ name: "fetch_web_content", input: { requests: [{ url, prompt: "Read it." }] } }),
    mcpTool: (server, tool) => ownName(`${server}__${tool}`),
  },
  // It says this of any plugin that has hooks.
  notices: /^\[plugin-sandbox\] hook "\w+" received a payload that is not JSON-serializable/,
  needsTrust: false,
  runsHooksWithoutDialect: false,
  loadsNestedContexts: false,
  leastFindings: 40,
  canResume: false,
  endsWithTurn: true,
  asksBeforeCalls: false,
  lacksPlaceholders: ["all", "first", "second", "shell"],
  expandsCommandsHeadless: true,
  lacksAtStart: ["guarded", "hooked"],
  homeVariables: { CLINE_DIR: { ".cline/data/settings/providers.json": "data/settings/providers.json" } },
  lacksInSubfolder: ["texts"],
};
