import type { Draft, FoundFile } from "@xcaf/core";
import { fileNameOf, folderOf, foldersOf, groupBy, splitCommas } from "@xcaf/core/internal";
import { readFields } from "../render/fields.js";
import { SKILLS_HINT } from "../render/skills.js";
import type { ReaderPart, Reading, Values } from "./reading.js";

interface Options {
  /** Other runtimes use these files too. */
  shared?: boolean;
}

/** One glob, a list of them, or several with commas between. */
export const globsIn = (value: unknown): string[] | undefined => {
  const globs = typeof value === "string" ? splitCommas(value) : Array.isArray(value) ? value.map(String) : [];
  return globs.length > 0 ? globs : undefined;
};

function contextIn(file: FoundFile, folder: string, { shared }: Options, reading: Reading): Draft[] {
  const { path } = file;
  const body = reading.text(file)?.trim();
  if (!body) return body === "" ? reading.leave(path, "it is empty") : [];
  const name = folder.replace(/^\./, "").replaceAll("/", "-") || "main";
  return [{ kind: "context", name, fields: folder ? { path: folder } : {}, body, path, shared }];
}

/** Instruction files of this name, at the root and in any folder that is not a runtime's own. */
export const contexts =
  (fileName: string, { shared }: Options = {}): ReaderPart =>
  (reading) =>
    reading.files
      .filter(({ path }) => fileNameOf(path) === fileName && !/(^|\/)\.(?!github$)/.test(folderOf(path)))
      .flatMap((file) => contextIn(file, folderOf(file.path), { shared }, reading));

/** One instruction file, which applies to `folder`. */
export const contextAt =
  (path: string, { shared }: Options = {}, folder = ""): ReaderPart =>
  (reading) => {
    const file = reading.files.find((each) => each.path === path);
    return file ? contextIn(file, folder, { shared }, reading) : [];
  };

/** Markdown files whose path matches, named by its first group. `fieldsOf` returns undefined for one that is none. */
export const markdownFiles =
  (
    kind: "rule" | "command",
    pattern: RegExp,
    fieldsOf: (header: Values | undefined) => Values | undefined,
    { shared }: Options = {},
  ): ReaderPart =>
  (reading) =>
    reading.matching(pattern).flatMap((file) => {
      const read = reading.markdown(file);
      const fields = read && fieldsOf(read.header);
      return fields ? [{ kind, name: file.name, fields, body: read.body, path: file.path, shared }] : [];
    });

/** An agent from its keys and its prompt. The line that `promptOf` adds becomes `skills` again. */
export function agentDraft(
  table: object,
  header: Values,
  prompt: string,
  { name, path }: { name: string; path: string },
): Draft {
  const [body = "", skills] = prompt.split(SKILLS_HINT);
  const named = /^([^\n]+)\.$/.exec(skills ?? "")?.[1]?.split(", ");
  const id = typeof header.name === "string" && header.name.trim() ? header.name : fileNameOf(name);
  const fields = { description: id, ...readFields(table, header), ...(named && { skills: named }) };
  return { kind: "agent", name: id, fields, body: named ? body : prompt, path };
}

/** A file that lacks one of the `required` keys is no agent to its runtime: a README, say. */
export const agents =
  (pattern: RegExp, table: object, required: string[] = []): ReaderPart =>
  (reading) =>
    reading.matching(pattern).flatMap((file) => {
      const { header, body = "" } = reading.markdown(file) ?? {};
      return header && required.every((key) => header[key]) ? [agentDraft(table, header, body, file)] : [];
    });

/** `pattern` matches a `SKILL.md`, and its first group is the skill's folder. All that lies beside it comes along. */
export const skills =
  (pattern: RegExp, table: object, { shared }: Options = {}): ReaderPart =>
  (reading) => {
    const mains = reading.matching(pattern);
    const mainsByFolder = groupBy(mains, ({ path }) => folderOf(path));
    /** The outermost folder with a skill that this file is a part of. */
    const skillAround = (path: string) =>
      foldersOf(path).findLast((folder) => mainsByFolder.get(folder)?.some((main) => main.path !== path)) ?? "";
    const partsByFolder = groupBy(mains.length > 0 ? reading.files : [], ({ path }) => skillAround(path));
    return mains
      .filter(({ path }) => skillAround(path) === "")
      .flatMap((file) => {
        const read = reading.markdown(file);
        if (!read) return [];
        const { path, name } = file;
        const assets = (partsByFolder.get(folderOf(path)) ?? []).map((each) => ({
          ...each,
          as: each.path.slice(folderOf(path).length + 1),
        }));
        return [
          {
            kind: "skill",
            name: fileNameOf(name),
            fields: readFields(table, read.header ?? {}),
            body: read.body,
            path,
            assets,
            shared,
          },
        ];
      });
  };
