import { expect, test } from "vitest";
import runtime from "../src/runtime.js";

const { headless, overlay } = runtime;
const plain = { mcpServers: { db: { command: "db" } } };
const withVariable = { mcpServers: { db: { command: "db", env: { KEY: "${KEY}" } } } };
const asksAboutFolders = { ".qwen/settings.json": { security: { folderTrust: { enabled: true } } } };

test.each([
  ["no servers", {}, false, {}, undefined],
  ["a server", plain, false, {}, "db"],
  ["a server, with --trust", plain, true, {}, undefined],
  ["a server that --trust cannot pass", withVariable, true, {}, "db"],
  ["an approved server", withVariable, false, { ".qwen/mcpApprovals.json": { "/p": { db: {} } } }, undefined],
  ["an untrusted folder", {}, true, asksAboutFolders, "settings"],
  [
    "a trusted one",
    {},
    false,
    { ...asksAboutFolders, ".qwen/trustedFolders.json": { "/p": "TRUST_FOLDER" } },
    undefined,
  ],
])("what a run lacks with %s", (_, settings, trust, home, lastWord) => {
  const userConfig = (path) => ({ ...home, "/p/.qwen/settings.json": settings })[path] ?? {};
  const loss = headless.untrusted({ folder: "/p", repository: "/p", trust, env: {}, userConfig });
  expect(loss?.split(" ").at(-1)).toBe(lastWord);
});

test("an overlay keeps the machine's own defaults, whose place it takes", () => {
  const { files } = overlay({
    folder: "/p/.xcaffold/overlay",
    args: [],
    files: [],
    values: { ".qwen/settings.json": { permissions: { deny: ["Agent"] } } },
    unwanted: { agents: [], skills: [], commands: [], servers: [], textFiles: [] },
    env: {},
    config: () => ({}),
    user: { config: (path) => (path.startsWith("/etc/") ? { permissions: { deny: ["WebFetch"] } } : {}) },
  });
  expect(JSON.parse(files[0].content).permissions.deny).toEqual(["WebFetch", "Agent"]);
});
