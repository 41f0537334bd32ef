import type { HomeVariable, Layout } from "@xcaf/core";
import type { SharedFile } from "../render/files.js";
import type { OpenCodeMember } from "./member.js";

export const rulesGlobOf = ({ folder }: OpenCodeMember) => `${folder}/rules/**/*.md`;

export const userFolderOf = ({ userFolder }: OpenCodeMember) => `.config/${userFolder}`;

export const configFileOf = ({ config }: OpenCodeMember): SharedFile => ({
  path: config.path,
  format: "jsonc",
  // The runtime adds `$schema` to a file that lacks it.
  seed: { $schema: config.schema },
});

/** Every config file that it reads in a project. */
export const configPathsOf = ({ config }: OpenCodeMember) => [...config.all, ...(config.borrowed ?? [])];

export function layoutOf(member: OpenCodeMember): Layout {
  const { folder, config, loads } = member;
  const rule = `${folder}/rules/{name}.md`;
  const context = `${folder}/rules/contexts/{name}.md`;
  return {
    folder,
    loads: [...loads, { path: rulesGlobOf(member) }],
    places: [
      { context: "AGENTS.md", rule, "nested-context": "{dir}/AGENTS.md" },
      { context: "AGENTS.md", rule, "nested-context": "{dir}/CLAUDE.md" },
      { context, rule, "nested-context": "{dir}/AGENTS.md" },
      { context, rule },
    ],
    personal: {
      places: [
        {
          context: `${folder}/rules/xcaf-local/contexts/{name}.md`,
          rule: `${folder}/rules/xcaf-local/{name}.md`,
          listedIn: { ...configFileOf(member), values: { instructions: [rulesGlobOf(member)] } },
        },
      ],
      localFiles: { [config.path]: config.personal },
    },
  };
}

export function globalLayoutOf(member: OpenCodeMember): Layout {
  const folder = userFolderOf(member);
  const file = `${folder}/AGENTS.md`;
  return { folder, loads: [{ path: file }, ...member.userLoads], places: [{ context: file, rule: file }] };
}

/** With the first, the runtime still reads skills in the usual folder, but no longer its AGENTS.md. */
export const homeVariablesOf = (member: OpenCodeMember): HomeVariable[] => [
  { name: `${member.variable}_CONFIG_DIR`, moves: { [userFolderOf(member)]: "." } },
  { name: "XDG_CONFIG_HOME", moves: { [userFolderOf(member)]: member.userFolder } },
];
