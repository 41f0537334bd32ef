import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { library } from "../../tsup.base.js";

export default {
  ...library,
  entry: ["src/index.ts", "src/internal.ts"],
  async onSuccess() {
    const built = (name: string) => import(pathToFileURL(resolve("dist", name)).href);
    const [{ jsonSchemaOf }, { KINDS }] = await Promise.all([built("index.js"), built("internal.js")]);
    mkdirSync("dist/schemas", { recursive: true });
    for (const kind of [undefined, ...KINDS]) {
      writeFileSync(`dist/schemas/${kind ?? "xcaf"}.json`, `${JSON.stringify(jsonSchemaOf(kind), null, 2)}\n`);
    }
  },
};
