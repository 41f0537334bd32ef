import { SESSION_RECORD } from "../format/paths.js";
import type { Relay } from "../format/relay.js";

/** Whether a path or a hook's command is the relay's. Import leaves those out. */
export const mentionsRelay = (text: string): boolean => text.includes("xcaf-relay");

/** Whether an installed script knows of markers and of sessions' choices. The first release's does not. */
export const servesScopes = (script: string): boolean => script.includes(SESSION_RECORD);

/**
 * One command has to work in sh and, on Windows, in PowerShell, which spells a variable another way. Some runtimes also
 * paste the folder into the command with quotes of their own. So Node reads the variable, and the shell never sees it.
 */
function nodeCommand(root: string | undefined, script: string): string {
  if (root === undefined) {
    const search = `while(!fs.existsSync(f=d+'/${script}')&&d!==path.dirname(d))d=path.dirname(d)`;
    return `node -e "let d=process.cwd(),f;${search};require(f)"`;
  }
  const variable = /^\$(\w+)$/.exec(root)?.[1];
  return variable ? `node -e "require(process.env.${variable}+'/${script}')"` : `node "${root}/${script}"`;
}

/**
 * The commands of one event's hooks. `root` is how a hook's shell names the project's folder. With none, the command
 * looks for the script from its working folder upwards.
 */
export function hookCommands(
  relay: Relay,
  event: string,
  { target, root, hooks }: { target: string; root?: string; hooks: number },
): string[] {
  // Several hooks are needed only to carry a long text. A call's prompt takes any length.
  const { role, reply } = relay.events[event] ?? {};
  const length = reply && role !== "call" ? hooks : 1;
  // `exit 0`: a hook that cannot start, with Node or the script missing, would otherwise block the tool call.
  return Array.from(
    { length },
    (_, index) => `${nodeCommand(root, relay.script)} ${target} ${event} ${index + 1}/${length} ; exit 0`,
  );
}
