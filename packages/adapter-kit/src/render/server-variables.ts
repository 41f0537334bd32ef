// A server's values may hold variables in any runtime's syntax. Each is translated, given its default, or noted.
import { getOwn, isRecord, mapValues, unique } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";
import { OWN_DIALECT } from "./placeholders.js";

/**
 * - `braces`: `${NAME}`
 * - `default`: `${NAME:-value}`
 * - `bare`: `$NAME`
 * - `prefixed`: `${env:NAME}`
 * - `editor`: `${workspaceFolder}`, `${userHome}` and their like
 * - `input`: `${input:id}`
 * - `config`: `{env:NAME}` and `{file:path}`
 */
export type VariableForm = "braces" | "default" | "bare" | "prefixed" | "editor" | "input" | "config";

export interface VariableSyntax {
  expands: VariableForm[];
  /** Plain text in one of those forms, written so that it stays text. Undefined if there is no escape for it. */
  escape?(text: string, key: string): string | undefined;
  /** Other runtimes read the same entry, and all have to write it alike. */
  isShared?: boolean;
}

type Values = Record<string, unknown>;

const KEYS = ["command", "args", "cwd", "env", "url", "headers", "oauth"];
const EDITOR_NAMES = "workspaceFolder|workspaceRoot|workspaceFolderBasename|userHome|pathSeparator";
const EDITOR_NAME = new RegExp(`^(?:${EDITOR_NAMES})$`);
const PROJECT_FOLDER = /^(workspaceFolder|workspaceRoot)$/;

const VARIABLE = new RegExp(
  [
    String.raw`\$?\$\{env\.(?<reference>\w+)\}`,
    String.raw`\$\{(?<editor>${EDITOR_NAMES}|/)\}`,
    String.raw`\$\{(?<braces>[A-Za-z_]\w*)\}`,
    String.raw`\$\{(?<default>[A-Za-z_]\w*):-(?<fallback>(?:[^{}]|\{[^{}]*\})*)\}`,
    String.raw`\$\{env:(?<prefixed>[A-Za-z_]\w*)\}`,
    String.raw`\$\{(?<input>(?:input|config|command):[^{}]+)\}`,
    String.raw`\{(?<config>env|file):[^{}]+\}`,
    String.raw`\$(?<bare>\w+)`,
  ].join("|"),
  "g",
);

type Groups = Partial<Record<VariableForm | "reference" | "fallback", string>>;

/** One of those keys among a runtime's, where it has another name. */
const otherwiseNamed = ({ command, environment, http_headers: headers }: Values, key: string) =>
  getOwn({ args: Array.isArray(command) ? command : undefined, env: environment, headers }, key);

const reference = (name: string) => `\${env.${name}}`;

/** The arguments of `sh -c` and its like are a script, whose variables are the shell's to expand. */
export const runsScript = ({ command, args }: Values): boolean =>
  /(^|[/\\])((ba|z|da)?sh|pwsh|powershell|cmd)(\.exe)?$/.test(`${command}`) &&
  [args].flat().some((flag) => /^(-l?c|-Command|\/c)$/i.test(`${flag}`));

/** Whether a server holds text that is plain to most runtimes, and a variable to some. */
export const hasDisputedText = (server: Values, forms: ("bare" | "config")[]): boolean =>
  [...JSON.stringify(KEYS.map((key) => server[key])).matchAll(VARIABLE)].some(({ groups }) =>
    forms.some((form) => groups?.[form]),
  );

class ServerTranslation {
  /** By key. A note never quotes a value, which may be a secret. */
  private readonly remarks = new Map<string, string[]>();
  private key = "";

  constructor(
    private readonly server: Values,
    private readonly native: Values,
    private readonly syntax: VariableSyntax,
    private readonly spot: Spot,
  ) {}

  run(): Values {
    const translated = mapValues(this.server, (value, key) => {
      this.key = key;
      const replacement = this.native[key] ?? otherwiseNamed(this.native, key);
      return KEYS.includes(key) ? this.value(value, replacement) : value;
    });
    if (this.server.disabled) return translated;
    for (const [key, remarks] of this.remarks) this.spot.below(key).warn(unique(remarks).join(" "));
    return translated;
  }

  /** What `native` replaces is not translated, so it draws no notes. */
  private value(value: unknown, replacement?: unknown): unknown {
    if (replacement !== undefined && !isRecord(replacement)) return value;
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (isRecord(value)) return mapValues(value, (item, key) => this.value(item, getOwn(replacement, key)));
    if (typeof value !== "string") return value;
    return value.replace(VARIABLE, (written, ...rest) => {
      const before = value.slice(0, rest.at(-3));
      return this.variable(written, rest.at(-1), before) ?? written;
    });
  }

  private expands = (form: VariableForm) => this.syntax.expands.includes(form);

  private remark(why: string): undefined {
    this.remarks.set(this.key, [...(this.remarks.get(this.key) ?? []), why]);
  }

  /** What to write for one variable, or undefined to leave it. */
  private variable(written: string, groups: Groups, before: string): string | undefined {
    const { reference: name, editor, prefixed, input, config, bare } = groups;
    if (name) return EDITOR_NAME.test(name) && !written.startsWith("$$") ? this.misread(name, before) : undefined;
    if (editor) return this.expands("editor") ? undefined : this.editorVariable(editor, before);
    if (input && !this.expands("input"))
      return this.remark(`Only VS Code fills in ${written}. Write \${env.NAME}, and set that variable.`);
    if (prefixed && !this.expands("prefixed"))
      return this.syntax.isShared
        ? this.remark(`It does not expand ${written}. Write ${reference(prefixed)}.`)
        : reference(prefixed);
    if (config || bare) return this.disputed(written, bare ? "bare" : "config", bare);
    const isForShell = this.key === "args" && runsScript(this.server);
    return isForShell || input || prefixed ? undefined : this.shellVariable(groups);
  }

  /** An editor's variable that was imported from a file whose runtime takes it for an environment variable. */
  private misread(name: string, before: string): string | undefined {
    if (this.expands("editor")) return `\${${name}}`;
    return this.syntax.isShared ? this.remark(`It does not know \${${name}}.`) : this.editorVariable(name, before);
  }

  private editorVariable(name: string, before: string): string | undefined {
    if (name === "userHome") return reference("HOME");
    if (name === "pathSeparator" || (name === "/" && !this.syntax.isShared)) return "/";
    // A server starts in the project's folder, unless `cwd` moves it.
    const startsThere =
      this.key === "cwd" || /^(\.\/?|\$\{(env\.)?workspace(Folder|Root)\}\/?)$/.test(`${this.server.cwd ?? "."}`);
    const startsPath = /(^|[=\s"',])$/.test(before) && !["url", "headers"].includes(this.key);
    return PROJECT_FOLDER.test(name) && startsThere && startsPath ? "." : this.remark(`It does not know \${${name}}.`);
  }

  private shellVariable({ braces, default: name, fallback = "" }: Groups): string | undefined {
    if (name && !this.expands("default")) {
      if (fallback === "" && ["env", "headers"].includes(this.key)) return reference(name);
      this.remark(`It has no defaults for variables, so it always gets the default of ${name}.`);
      return fallback;
    }
    // Some servers expand their own arguments, from the environment that they are given.
    const isServersOwn = braces && this.key === "args" && Object.hasOwn(Object(this.server.env), braces);
    if (!braces || this.expands("braces") || isServersOwn) return undefined;
    return this.remark(`It does not expand \${${braces}}. Write ${reference(braces)}.`);
  }

  /** With `dialect`, this is plain text. With none it may be meant as a variable, and so is left as it is. */
  private disputed(written: string, form: "bare" | "config", name: string | undefined): string | undefined {
    const shape = name ? "$NAME" : `${written.slice(0, written.indexOf(":"))}:…}`;
    const { hasCompany } = this.spot.input;
    const isPlain = this.server.dialect === OWN_DIALECT;
    const looksMeant = !name || /^[A-Z_][A-Z\d_]+$/.test(name);
    if (this.expands(form)) {
      const escaped = isPlain ? this.syntax.escape?.(written, this.key) : undefined;
      const mayBePlain = isPlain || (hasCompany && !looksMeant);
      return escaped ?? (mayBePlain ? this.remark(`It takes text of the form ${shape} for a variable.`) : undefined);
    }
    const isForShell = name && this.key === "args" && runsScript(this.server);
    if (isPlain || isForShell || !looksMeant) return undefined;
    return this.remark(`It does not expand text of the form ${shape}. For a variable, write \${env.NAME}.`);
  }
}

/** The server with each variable in a form that the runtime expands, or as a reference such as `${env.NAME}`. */
export const withVariablesFor = <T extends object>(server: T, native: object, syntax: VariableSyntax, spot: Spot): T =>
  new ServerTranslation(server as Values, native as Values, syntax, spot).run() as T;
