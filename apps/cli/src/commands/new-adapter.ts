import { relative, sep } from "node:path";
import { newAdapter } from "@xcaf/workspace";
import kit from "../../../../packages/adapter-kit/package.json" with { type: "json" };
import type { CommonFlags, Output } from "../terminal/output.js";

export function run(
  { dir: folder, json }: CommonFlags & { dir?: string },
  output: Output,
  [id = ""]: string[],
): boolean {
  const result = newAdapter({ id, folder, kitVersion: `^${kit.version}` });
  if (json) output.json(result);
  else if (!result.ok) output.diagnostics(result.diagnostics);
  else {
    const path = relative(process.cwd(), result.folder).split(sep).join("/") || ".";
    for (const file of result.files) output.line(`  + ${path}/${file}`, "green");
    output.line(`Next: run \`npm install\` and \`npm test\` in ${path}.`);
    output.line(`To use it, list ./${path} under \`adapters\` in project.xcaf, and ${id} under \`targets\`.`);
  }
  return result.ok;
}
