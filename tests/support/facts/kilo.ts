import opencode from "./opencode.js";

export default {
  ...opencode,
  skips: [
    ...["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
    // kilo.wire.ts has these, in fewer sessions. Its writes need no approval, as `denials` assumes.
    ...["scopes", "denials"],
    // It refuses the plain `{env:…}` that this gives a server.
    "translation",
  ],
  // These run the code that it shares with OpenCode.
  onRequest: [
    ...["verify", "global", "gitignore", "references", "packs", "plugin-packs", "personal", "corpus", "switch"],
    ...["guard-failures", "overlay-guards", "dispatch", "activity", "subagents", "transcripts", "tool-budget"],
  ],
  homeVariables: { KILO_CONFIG_DIR: {}, XDG_CONFIG_HOME: {} },
};
