import type { OpenCodeMember } from "./member.js";

/**
 * The source that opens a plugin's function. `inputs` are the keys that it takes from its argument, and the plugin has
 * to import `createRequire`.
 */
export function pluginOpening({ label, folder, differences }: OpenCodeMember, name: string, inputs: string): string {
  if (!differences?.loadsMainCheckout) return `export const ${name} = async ({ ${inputs} }) => {`;
  return `// In a linked worktree, ${label} loads the main checkout's plugins too. Only the worktree's own copy should act.
function hasCopyIn(worktree) {
  const require = createRequire(import.meta.url);
  const [fs, path] = [require("node:fs"), require("node:path")];
  try {
    // There, .git is a file that names <main checkout>/.git/worktrees/<name>.
    const gitFolder = fs.readFileSync(path.join(worktree, ".git"), "utf8").replace("gitdir:", "").trim();
    const fromMain = path.relative(path.resolve(worktree, gitFolder, "../../.."), import.meta.filename);
    // The user's plugins and an overlay's are loaded from one place only, whatever the worktree holds.
    const isProjects = fromMain.split(path.sep).find((name) => name.startsWith(".")) === "${folder}";
    return isProjects && fs.existsSync(path.join(worktree, fromMain));
  } catch {
    return false;
  }
}

export const ${name} = async ({ ${inputs}, worktree }) => {
  if (hasCopyIn(worktree)) return {};`;
}
