// The command by which a runtime starts the runner. It has to work in sh, PowerShell and cmd, so Node does all the work,
// and the text between its double quotes has no `$`, `%`, backtick or other double quote. It names no hook, since a
// runtime may lock it for a session, or want each version of it approved.
import { isGuardEvent, RUNNER_SCRIPT } from "../format/data.js";
import type { RunnerEvent } from "../format/protocol.js";
import { filled } from "../translate/reply.js";

export interface RunnerPlace {
  /** The runtime's folder, from the output root. */
  folder: string;
  /** Where that folder really is, if a home variable has moved it. */
  movedFolder?: string;
  /** The file that has the runner's entries, from the output root. */
  config: string;
  isGlobal: boolean;
  projectVariable?: string;
}

const FAILED = "xcaf could not start its hook runner, so the call is refused. Run xcaf apply.";

const literal = (value: unknown) => JSON.stringify(value).replaceAll("'", "\\x27").replaceAll('"', "'");

/** A user's path may hold any character, so all but the plainest are written as escapes. */
const pathLiteral = (path: string) =>
  `'${path.replace(/[^\w/.: -]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}'`;

/** A path of the output root as it is from `d`, which is the runtime's folder itself once that has moved. */
const fromFound = (path: string, { folder, movedFolder }: RunnerPlace) =>
  movedFolder ? path.slice(folder.length) : `/${path}`;

/**
 * Sets `d` to the output root: the nearest folder whose config names the runner. If an apply has taken the runner out
 * while a session goes on calling it, the search finds only the project, and there is nothing to run. `f` is the config's
 * path in the folder being tried, and `p` whether a project.xcaf has been passed on the way up.
 */
function search(place: RunnerPlace): string {
  const { config, movedFolder, isGlobal, projectVariable } = place;
  const isInstalled = `fs.existsSync(f=d+'${fromFound(config, place)}')&&fs.readFileSync(f,'utf8').includes('xcaf-runner')`;
  if (isGlobal) return `d=${movedFolder ? pathLiteral(movedFolder) : "os.homedir()"};if(!(${isInstalled}))return`;
  const start = `${projectVariable ? `process.env.${projectVariable}||` : ""}process.cwd()`;
  const atTop = "if(d===path.dirname(d)){if(p)return;break}";
  return `for(d=${start};!(${isInstalled});d=path.dirname(d)){p||=fs.existsSync(d+'/project.xcaf');${atTop}}`;
}

export function runnerCommand({ event, on, replies }: RunnerEvent, place: RunnerPlace): string {
  const script = fromFound(`${place.folder}/${RUNNER_SCRIPT}`, place);
  const run = `(async(d,f,p)=>{${search(place)};await require(d+'${script}').main()})()`;
  // The refusal is JSON, since PowerShell turns every exit code of a program that fails into 1.
  const refusal = isGuardEvent(event) && replies?.block && literal(filled(replies.block, FAILED));
  return `node -e "${run}${refusal ? `.catch(()=>console.log(JSON.stringify(${refusal})))` : ""}" ${on}`;
}

/** The command for a copy of the runner below `overlay`, a folder in the project. The checkout need have no runner. */
export const commandInOverlay = (command: string, overlay: string): string =>
  command
    .replace(/^node \S+\.cjs \w+ \|\| /, "")
    .replace(/existsSync\(f=d\+'[^']*'\)&&.*?'xcaf-runner'\)/, () => `existsSync(d+'/${overlay}')`)
    .replace("if(p)return;", "")
    .replace("require(d+'/", () => `require(d+'/${overlay}/`);
