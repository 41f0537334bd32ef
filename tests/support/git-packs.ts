import { pathToFileURL } from "node:url";
import { addPack, allowPack, installPacks, listPacks, removePack, updatePacks } from "@xcaf/workspace";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { head, xcaf } from "./cli.js";
import { inGit } from "./git.js";

/** Whatever URL a test types, git can then reach no host. */
const LOCAL_ONLY = '[protocol]\nallow = never\n[protocol "file"]\nallow = always\n';

export const skillFile = (name, body = `About ${name}.`) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Does ${name}.\n---\n\n${body}\n`,
});

export const hookFile = (command) => ({
  "hooks/hooks.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }, null, 2),
});

/** A Claude Code plugin with a skill, and with a hook that runs a script of its own. */
export const pluginFiles = (name) => ({
  ".claude-plugin/plugin.json": `{\n  "name": "${name}"\n}\n`,
  ...skillFile(name),
  ...hookFile("${CLAUDE_PLUGIN_ROOT}/check.sh"),
  "check.sh": `#!/bin/sh\necho ${name}\n`,
});

/** A repository to take a pack from. Its URL ends in `name`. */
export function upstream(name, files = skillFile(name)) {
  const repo = inGit(files, name).commit();
  return { ...repo, url: `${pathToFileURL(repo.root)}`, tip: () => repo.git("rev-parse", "HEAD").trim() };
}

/** Gives a repository the pack commands. */
export function withPackCommands(repo, gitConfig = "") {
  repo.write({ "../home/.gitconfig": LOCAL_ONLY + gitConfig });
  const options = (more) => ({ cwd: repo.root, builtIns, env: repo.env, ...more });
  const project = {
    ...repo,
    options,
    tryAdd: (source, more) => addPack(options({ source, ...more })),
    add: async (source, more) => succeeded(await project.tryAdd(source, more)),
    install: (more) => installPacks(options(more)),
    update: (name, more) => updatePacks(options({ name, ...more })),
    removePack: (name) => removePack(options({ name })),
    packs: async (name, more) => (await listPacks(options({ name, ...more }))).packs,
    async allow(name, more) {
      const [{ digest }] = await project.packs(name, more);
      return succeeded(await allowPack(options({ name, digest, ...more })));
    },
    xcaf: (line, more) => xcaf(repo, line, { env: repo.env, ...more }),
    clone: (...args) => withPackCommands(repo.clone(...args), gitConfig),
    /** The two files that the pack commands edit. */
    listing: () => ["project.xcaf", "xcaf.lock"].map((path) => repo.has(path) && repo.read(path)),
  };
  return project;
}

function succeeded(result) {
  if (!result.ok) throw new Error(result.diagnostics.map(({ message }) => message).join("\n"));
  return result;
}

export const consumer = (files = {}, gitConfig = "") =>
  withPackCommands(inGit({ "project.xcaf": head("project", "p", "targets: [claude]"), ...files }), gitConfig);

export const messagesOf = ({ diagnostics }) =>
  diagnostics.map(({ code, message, remedy }) => `${code}: ${message} ${remedy}`).join("\n");
