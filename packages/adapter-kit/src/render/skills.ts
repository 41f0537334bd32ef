import type { Agent, Command, FileOutput, Skill } from "@xcaf/core";
import { folderOf, joinPath } from "@xcaf/core/internal";
import { type Fields, writeFields } from "./fields.js";
import { assetFiles, oneLine } from "./files.js";
import { markdown } from "./frontmatter.js";
import { type Rendering, type Spot, spotOf } from "./notes.js";
import type { PlaceholderKind, PromptSyntax } from "./placeholders.js";
import { checkSkillPlaceholders, commandPrompt } from "./prompts.js";

export interface SkillFolder {
  folder: string;
  /** Used when another target wants the same skill in `folder`, with other content. */
  otherwise?: string;
  /** The runtime lists a skill that has no description. */
  describesItself?: boolean;
  /** More files, by their path in the skill's folder. */
  extras?(resource: Skill | Command): Record<string, string>;
  /** Not for a skill from a pack or with an `output`, whose files stay as they are. */
  renameAsset?(path: string): string;
  /** The placeholders that the runtime fills in in a skill. Left out, none draws a note. */
  fills?: PlaceholderKind[];
  /** The syntax of a command. Left out, its body is written as it is. */
  syntaxOf?(command: Command): PromptSyntax;
  /** The runtime does not load a skill of any other name. `rule` says that in words. */
  names?: { pattern: RegExp; rule: string };
  /** Nor does it load one with a longer description, so that is cut. */
  maxDescriptionChars?: number;
}

const SUMMARY_CHARS = 200;

/** The keys of the Agent Skills standard. Runtimes that share `.agents/skills` write the same bytes with these. */
export const standardSkillFields = {
  description: "description",
  "when-to-use": {
    key: "description",
    write: (when, { resource }) => [resource.description, when].filter(Boolean).join(" "),
    emulated: "It is added to the description.",
  },
  license: "license",
  metadata: "metadata",
} satisfies Fields<Skill>;

const summaryOf = ({ body, name }: Skill | Command) =>
  [...oneLine(body.split("\n", 1)[0]?.replace(/^#+/, "") ?? "")].slice(0, SUMMARY_CHARS).join("") || name;

/** The header, with a description that the runtime takes. */
function withinLimits(header: Record<string, unknown>, options: SkillFolder, spot: Spot) {
  const { names, maxDescriptionChars: most = Infinity } = options;
  const { name, description } = header;
  if (names && typeof name === "string" && !names.pattern.test(name))
    spot.below("name").warn(`It does not load a skill of that name. ${names.rule}`);
  if (typeof description !== "string" || description.length <= most) return header;
  const why = `It does not load a skill whose description is over ${most} characters`;
  if (spot.resource.native.description !== undefined) return spot.below("native").warn(`${why}.`) ?? header;
  spot.below("description").warn(`${why}, so this one is cut.`);
  // Half of a surrogate pair would not be text.
  return { ...header, description: `${description.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…` };
}

/** `SKILL.md` and the files beside it. An `output` may name that file or its folder. */
function bundle(
  rendering: Rendering,
  resource: Skill | Command,
  name: string,
  header: Record<string, unknown>,
  options: SkillFolder,
): FileOutput[] {
  const { folder, otherwise, describesItself, extras, syntaxOf, renameAsset = (path) => path } = options;
  const { kind: surface, output = `${folder}/${name}` } = resource;
  const path = output.endsWith(".md") ? output : `${output}/SKILL.md`;
  const beside = (file: string) => joinPath(folderOf(path), file);
  const description = describesItself ? undefined : summaryOf(resource);
  const keys = { name, description, ...header };
  // An `output` can make it another kind of file, which has no such limits.
  const fitted = path.endsWith("/SKILL.md") ? withinLimits(keys, options, spotOf(rendering, resource)) : keys;
  const body =
    resource.kind === "command" && syntaxOf ? commandPrompt(rendering, resource, syntaxOf(resource)) : resource.body;
  const texts = { [path]: markdown(fitted, body) };
  for (const [file, content] of Object.entries(extras?.(resource) ?? {})) {
    if (!resource.assets.some((asset) => asset.path === file)) texts[beside(file)] = content;
  }
  const keepsPaths = resource.output || resource.origin.pack;
  const files = [
    ...Object.entries(texts).map(([file, content]) => ({ path: file, content, surface, from: [resource] })),
    ...assetFiles(resource, surface, (asset) => beside(keepsPaths ? asset : renameAsset(asset))),
  ];
  return otherwise && !resource.output
    ? files.map((file) => ({ ...file, otherwise: otherwise + file.path.slice(folder.length) }))
    : files;
}

export const skillFiles = (rendering: Rendering, fields: Fields<Skill>, options: SkillFolder): FileOutput[] =>
  rendering.input.skills.flatMap((skill) => {
    if (options.fills) checkSkillPlaceholders(rendering, skill, options.fills);
    return bundle(rendering, skill, skill.name, writeFields(fields, skill, rendering), options);
  });

export const COMMAND_AS_SKILL = {
  level: "emulated",
  why: "It becomes a skill, which the user calls by name.",
} as const;

/** For a runtime with no slash commands of its own. `db/reset` becomes the skill `db-reset`. */
export function commandsAsSkills(rendering: Rendering, fields: Fields<Command>, options: SkillFolder): FileOutput[] {
  const { commands, skills } = rendering.input;
  const skillNames = new Set(skills.map(({ name }) => name));
  return commands.flatMap((command) => {
    const flat = command.name.replaceAll("/", "-");
    const name = skillNames.has(flat) ? `${flat}-command` : flat;
    return bundle(rendering, command, name, writeFields(fields, command, rendering), options);
  });
}

/** Declares `agent.skills` for a runtime that cannot preload them. Write the agent's prompt with `promptOf`. */
export const SKILLS_BY_NAME = { emulated: "The agent's prompt tells it to load them." };

export const SKILLS_HINT = "\n\nBefore you start, load these skills: ";

/** An agent's prompt, never empty, with a line that names its skills. */
export function promptOf({ body, description, skills = [] }: Agent): string {
  const hint = skills.length > 0 ? `${SKILLS_HINT}${skills.join(", ")}.` : "";
  return (body || description) + hint;
}
