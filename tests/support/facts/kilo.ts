import opencode from "./opencode.js";

export default {
  ...opencode,
  skips: ["personal-logic", "scopes-logic", "switch-logic", "start-logic", "dispatch-logic"],
  rules: {
    warned: ({ warned = "" }) => warned.includes("opencode"),
    wider: ({ wider = "" }) => wider.includes("opencode"),
  },
  homeVariables: { KILO_CONFIG_DIR: {}, XDG_CONFIG_HOME: {} },
};
