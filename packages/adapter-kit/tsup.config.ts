import { library } from "../../tsup.base.js";

export default {
  ...library,
  entry: ["src/index.ts", "src/opencode.ts", "src/read.ts", "src/runtime.ts", "src/testing.ts"],
  removeNodeProtocol: false,
};
