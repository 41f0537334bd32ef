import { isRecord } from "../util/collections.js";
import { plainValue } from "./untyped.js";
import { parseYaml } from "./yaml.js";

const FRONTMATTER = /^---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;

/** A Markdown text's YAML header and body. A header that is not a YAML map counts as part of the body. */
export function readFrontmatter(markdown: string): { header?: Record<string, unknown>; body: string } {
  const match = FRONTMATTER.exec(markdown);
  const yaml = match && parseYaml(match[1] ?? "", () => ({ file: "" }), []);
  const header = yaml && plainValue(yaml.tree ?? {});
  return match && isRecord(header) ? { header, body: markdown.slice(match[0].length) } : { body: markdown };
}
