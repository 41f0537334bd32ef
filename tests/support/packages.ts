import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

export const read = (path) => readFileSync(join(repository, path), "utf8");

/** Every published package, with its manifest. */
export const packages = [
  ...readdirSync(join(repository, "packages")).map((name) => `packages/${name}`),
  "apps/cli",
].map((folder) => ({ folder, ...JSON.parse(read(`${folder}/package.json`)) }));

export const sourcesOf = ({ folder }) =>
  readdirSync(join(repository, folder, "src"), { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => `${folder}/src/${path.replaceAll("\\", "/")}`);
