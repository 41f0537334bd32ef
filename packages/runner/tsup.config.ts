import { library } from "../../tsup.base.js";

export default { ...library, entry: ["src/internal.ts"] };
