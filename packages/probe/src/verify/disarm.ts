import * as fs from "node:fs";
import type { Build, Scripted } from "@xcaf/core";
import { canonical, getOwn, isRecord, readFrontmatter, TEXT_SURFACES } from "@xcaf/core/internal";
import { readDisk, SharedDocument } from "@xcaf/workspace/internal";
import { parseDocument } from "yaml";
import type { Site } from "../lab/site.js";
import { NEVER_COPIED } from "./copy.js";

const PROSE = /\.(md|mdc|markdown|txt)$/i;
/** An agent's `executor` is a program that does its work. */
const RUNS_CODE = /^(hooks|mcp[-_]?servers|executor)$/i;

/** Whether a file can only give a runtime text. */
export const isProse = (path: string): boolean => PROSE.test(path);

export function withoutCode(markdown: string): string {
  const [whole, header = ""] = /^\ufeff?---[ \t]*\r?\n([\s\S]*?)^---/m.exec(markdown) ?? [];
  if (!whole || !markdown.startsWith(whole) || !/hooks|mcp[-_]?servers|executor/i.test(header)) return markdown;
  const keys = Object.keys(readFrontmatter(`---\n${header.replaceAll("\r", "")}---\n`).header ?? { hooks: true });
  if (!keys.some((key) => RUNS_CODE.test(key))) return markdown;
  const document = parseDocument(header);
  // A runtime may be more lenient than YAML is, so a header that cannot be parsed loses those keys by name.
  if (document.errors.length > 0)
    return markdown.replace(header, () => header.replace(/^["']?(hooks|mcp[-_]?servers|executor)/gim, "unused-$1"));
  for (const key of keys.filter((each) => RUNS_CODE.test(each))) document.delete(key);
  return markdown.replace(header, () => document.toString({ lineWidth: 0 }));
}

/**
 * Leaves only what gives the runtime text: prose, agents, the relay, and the settings that say which text to load. It
 * goes by what is allowed, since a hook, a server or a plugin can be in any other file.
 */
export function disarm(site: Site, build: Build, target: string, { textSettings = {} }: Scripted): void {
  const kept = new Set(
    build.files
      .filter(({ surface }) => [...TEXT_SURFACES, "agent", "relay", "skill", "command"].includes(surface))
      .map(({ path }) => path),
  );
  for (const path of readDisk(fs, site.project)
    .filesBelow(".")
    .map((each) => each.slice(2))
    .filter((each) => !NEVER_COPIED.includes(each.split("/")[0] ?? ""))) {
    const shared = build.sharedFiles.find((file) => file.path === path);
    const keys = getOwn(textSettings, path) ?? [];
    if (isProse(path)) {
      const text = site.read(path);
      if (withoutCode(text) !== text) site.write({ [path]: withoutCode(text) });
    } else if (shared || keys.length > 0) {
      const document = new SharedDocument(
        shared?.format ?? (path.endsWith(".toml") ? "toml" : "jsonc"),
        site.read(path),
      );
      const relay =
        shared?.claims.filter(({ surface, targets }) => surface === "relay" && targets.includes(target)) ?? [];
      prune(document, [], [...keys, ...Object.keys(shared?.seed ?? {})], relay);
      site.write({ [path]: document.result() ?? site.read(path) });
    } else if (!kept.has(path) && path !== "xcaf.sum") fs.rmSync(site.at(path));
  }
}

function prune(
  document: SharedDocument,
  at: string[],
  keys: string[],
  claims: Build["sharedFiles"][number]["claims"],
): void {
  const value = document.at(at);
  if (Array.isArray(value)) {
    const entries = claims.map((claim) => canonical(claim.value));
    for (let index = value.length - 1; index >= 0; index--)
      if (!entries.includes(canonical(value[index]))) document.remove([...at, index]);
  } else if (isRecord(value)) {
    for (const key of Object.keys(value).filter((each) => !keys.includes(each))) {
      const below = claims.filter((claim) => claim.key[at.length] === key);
      if (below.length > 0) prune(document, [...at, key], [], below);
      else document.remove([...at, key]);
    }
  }
}
