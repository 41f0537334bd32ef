// The placeholders that a command or skill may hold. The language spells them as Claude Code does.

/** The `dialect` of a resource that is surely in the language's own syntax. */
export const OWN_DIALECT = "claude";

export type PlaceholderKind = "arguments" | "position" | "shell" | "file" | "variable";

/** A run of plain text, or a placeholder whose `value` is its position from 0, command, path or name. */
export interface Piece {
  kind: PlaceholderKind | "text";
  value: string;
  written: string;
}

export interface PlaceholderForm {
  /** Global. Its first group is the value. Left out, import takes the language's own form for this one. */
  pattern?: RegExp;
  /** The value, if it is not that group as it stands. */
  read?(group: string): string;
  /** Returns undefined for a value that this form cannot hold. */
  write(value: string): string | undefined;
}

export interface PromptEscape {
  /** Global, with no groups. It matches the first character of plain text that the runtime would act on. */
  pattern: RegExp;
  /** Text that the runtime takes away again, and that goes after the character or before it. */
  after?: string;
  before?: string;
}

/** How one runtime spells placeholders in a command. It lacks each kind that is left out. */
export interface PromptSyntax {
  /** The adapter's id, which a command names in `dialect` to reach that runtime untranslated. */
  id: string;
  forms: { [Kind in PlaceholderKind]?: PlaceholderForm };
  escape?: PromptEscape;
  /** For use inside a shell placeholder. A command that holds what only `escape` finds is not run. */
  shellEscape?: PromptEscape;
  /** The runtime would expand the plain text `@path`, and has no escape for it. */
  expandsEveryFile?: boolean;
  /** Its placeholders that the language has no form for. A command that holds one is imported untranslated. */
  untranslatable?: RegExp;
  /** What `$ARGUMENTS` becomes even in a command that is otherwise not translated. */
  alwaysArguments?: string;
}

export type Matcher = Pick<PlaceholderForm, "read"> & { kind: Piece["kind"]; pattern: RegExp };

export const plain = (value: string): Piece => ({ kind: "text", value, written: value });

/** Of two matches that overlap, the one that starts first counts, and then the one whose matcher comes first. */
export function splitBy(matchers: Matcher[], text: string): Piece[] {
  const matches = matchers
    .flatMap((matcher) => [...text.matchAll(matcher.pattern)].map((match) => ({ matcher, match })))
    .sort((a, b) => a.match.index - b.match.index);
  const pieces: Piece[] = [];
  let done = 0;
  for (const { matcher, match } of matches) {
    if (match.index < done) continue;
    const [written, group = ""] = match;
    pieces.push(plain(text.slice(done, match.index)));
    pieces.push({ kind: matcher.kind, value: matcher.read?.(group) ?? group, written });
    done = match.index + written.length;
  }
  return [...pieces, plain(text.slice(done))].filter(({ written }) => written !== "");
}

const EXTENSIONS =
  `md mdc mdx txt rst json jsonc yaml yml toml xml csv ini cfg conf lock sql sh ps1 html css scss js mjs cjs
  jsx ts tsx vue svelte py rb go rs java kt swift c h cpp cs php tf proto graphql prisma`.split(/\s+/);
const EXTENSION = String.raw`\.(?:${EXTENSIONS.join("|")})`;

/** xcaf does not look at the disk, so a path is told from `@param` or `@scope/package` by its shape. */
const PATH = [
  String.raw`(?:\.\.?|~)/[\w./-]*[\w/]`,
  String.raw`\.[A-Za-z][\w./-]*[\w/]`,
  String.raw`\w[\w./-]*(?:${EXTENSION}|/)`,
].join("|");
const FILE = String.raw`@("[^"\n]{1,200}${EXTENSION}"|(?:${PATH})(?![\w/@(*{<$-]|\.\w))`;

// A price such as $1.50 or $100 is not a position.
const POSITION = String.raw`\$(\d)(?!\w|\.\d|,\d{3})`;

const IN_SHELL: Matcher[] = [
  { kind: "text", pattern: /(?<!\\)\\(\$(?:ARGUMENTS|\d))/g },
  // A field of an awk program is not meant as a position, though Claude Code would fill it in.
  { kind: "text", pattern: /(\$\d)(?<=\bawk\b[^\n]{0,200}\{[^}\n]{0,200})/g },
  { kind: "position", pattern: /\$ARGUMENTS\[(\d+)\]/g },
  { kind: "position", pattern: new RegExp(POSITION, "g") },
  { kind: "arguments", pattern: /\$ARGUMENTS/g },
  { kind: "variable", pattern: /\$\{(CLAUDE_(?:SKILL_DIR|PROJECT_DIR|SESSION_ID|EFFORT))\}/g },
];

const IN_PROSE: Matcher[] = [
  { kind: "text", pattern: new RegExp(String.raw`(?<!\S)\\(!(?=\x60)|${FILE})`, "g") },
  { kind: "shell", pattern: /^```!\n([^`]*(?:`{1,2}[^`]+)*`{0,2})\n```/gm },
  { kind: "shell", pattern: /(?<!\S)!`([^`]+)`/g },
  { kind: "file", pattern: new RegExp(`(?<!\\S)${FILE}`, "g"), read: (path) => path.replaceAll('"', "") },
  ...IN_SHELL,
];

export const ownMatchersOf = (kind: PlaceholderKind): Matcher[] => IN_PROSE.filter((each) => each.kind === kind);

export const piecesOf = (body: string): Piece[] => splitBy(/[$@]|!`|`!/.test(body) ? IN_PROSE : [], body);

/** Arguments and variables are filled in inside a shell placeholder too. */
export const piecesOfShell = (command: string): Piece[] => splitBy(IN_SHELL, command);

export const isFilePath = (path: string): boolean => piecesOf(`@${path}`)[0]?.value === path;

/** Plain text as the language has to write it, so that none of it is a placeholder. */
export const escapePlaceholders = (text: string, inShell: boolean): string =>
  (inShell ? piecesOfShell(text) : piecesOf(text))
    .map(({ kind, written }) => {
      if (kind === "variable" || (kind === "text" && !/^\$\d$/.test(written))) return written;
      return kind === "shell" ? `\\${escapePlaceholders(written, true)}` : `\\${written}`;
    })
    .join("");

export const withoutCodeBlocks = (body: string): string => body.replace(/^ *```(?!!)[\s\S]*?^ *```/gm, "");
