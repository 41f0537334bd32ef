import * as read from "@xcaf/adapter-kit/read";
import { agentFields } from "./index.js";

export default read.readParts(
  // The files that xcaf is to hand over. A reader never opens one itself.
  ["ACME.md", ".acme/agents/**"],
  [
    read.contextAt("ACME.md"),
    // The first group is the agent's name. The table that writes its header also reads it.
    read.agents(/^\.acme\/agents\/([^/]+)\.md$/, agentFields),
  ],
);
