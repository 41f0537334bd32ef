// A home folder after `apply --global` of ce1e381, the last release that followed no variable. Its sources were the context
// and the server in global.test.ts, and the user had set a model for Codex.
export const LAST_RELEASE = {
  ".claude.json": '{\n  "mcpServers": {\n    "db": {\n      "command": "serve"\n    }\n  }\n}\n',
  ".claude/CLAUDE.md": "Be brief.\n",
  ".codex/AGENTS.md": "Be brief.\n",
  ".codex/config.toml": 'model = "mine"\n\n[mcp_servers.db]\ncommand = "serve"\n',
  ".xcaffold/state-bd02ae213e5d.json": JSON.stringify({
    files: {
      ".claude/CLAUDE.md": {
        rendered: "sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49",
        surface: "context",
        targets: ["claude"],
      },
      ".codex/AGENTS.md": {
        rendered: "sha256:96fb1c7f068c5ce63e2b45fc4aea602d48d5302be6ca033f3e1f0c7148558a49",
        surface: "context",
        targets: ["codex"],
      },
    },
    foundEmpty: [],
    links: {},
    originals: {},
    project: { path: ".xcaffold" },
    serial: 1,
    sharedFiles: {
      ".claude.json": {
        claims: [
          {
            hash: "sha256:99ceb5e5f0901d17ec828c80ebf55c1acdc17627d5cfe4451f824c638fe1444e",
            key: ["mcpServers", "db"],
            surface: "mcp",
            targets: ["claude"],
          },
        ],
        created: {},
        format: "json",
        seen: "sha256:16ee4b0f43015e97a9b19fbd8cedecd43e65e6399e672dd24d411c0c9b082f8a",
        usersEntries: [],
      },
      ".codex/config.toml": {
        claims: [
          {
            hash: "sha256:99ceb5e5f0901d17ec828c80ebf55c1acdc17627d5cfe4451f824c638fe1444e",
            key: ["mcp_servers", "db"],
            surface: "mcp",
            targets: ["codex"],
          },
        ],
        format: "toml",
        seen: "sha256:b28c74a619f2a55b63cc1c309da2903f282db51703d53918276a32657933be3d",
        usersEntries: [],
      },
    },
    targets: { claude: { at: "2027-01-01T04:38:55Z" }, codex: { at: "2027-01-01T04:38:55Z" } },
    version: 1,
  }),
};
