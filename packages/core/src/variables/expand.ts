import { type Diagnostic, type Location, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { type Document, locateInBody, locateKey } from "../manifest/document.js";
import { isUntyped, isYamlMap, textIn, untyped } from "../manifest/untyped.js";
import { isKind, type KeyPath, type Kind } from "../model/kinds.js";
import { getOwn } from "../util/collections.js";
import { limits } from "../util/limits.js";
import { environmentNameFor, isSecretName } from "./secrets.js";
import type { Variables } from "./vars-file.js";

/** All that a token such as `${var.name}` can read. */
export interface Bindings {
  variables: Variables;
  /** The allowed environment variables; undefined where one is not set. */
  env: ReadonlyMap<string, string | undefined>;
  /** In a server, each secret becomes a reference to an environment variable. One that is not set always does. */
  secretsByReference?: boolean;
  /** The headers that `${kind.name.field}` can read, by name. */
  headers(kind: Kind): ReadonlyMap<string, Record<string, unknown>>;
}

const TOKEN = /\$\$\{|\$\{(?:var\.[a-zA-Z][\w-]*|env\.[A-Za-z_]\w*|[a-z]+\.[\w/-]+\.[\w-]+)\}/g;
const WHOLE_TOKEN = /^\$\{(?:var\.[a-zA-Z][\w-]*|[a-z]+\.[\w/-]+\.[\w-]+)\}$/;

/** Where a value is being expanded. */
interface TokenContext {
  at(offset: number): Location;
  /** Inside an MCP server, `${env.NAME}` stays a reference for the runtime to resolve. */
  keepsEnv: boolean;
  /** The tokens being expanded around this value. */
  chain: string[];
}

/** Ends an expansion that has passed a limit. */
class LimitExceeded extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

class Expansion {
  private steps = 0;
  private chars = 0;
  readonly faults: Diagnostic[] = [];
  readonly warnings: Diagnostic[] = [];

  constructor(private readonly bindings: Bindings) {}

  tree(tree: unknown, contextOf: (path: KeyPath) => TokenContext, path: KeyPath = []): unknown {
    if (Array.isArray(tree)) return tree.map((item, index) => this.tree(item, contextOf, [...path, index]));
    if (isYamlMap(tree)) {
      const entries = Object.entries(tree).map(([key, value]) => {
        const below = [...path, key];
        return [this.text(key, contextOf(below)), this.tree(value, contextOf, below)];
      });
      return Object.fromEntries(entries);
    }
    const text = textIn(tree);
    if (!text?.includes("${")) return tree;
    const context = contextOf(path);
    if (isUntyped(tree) && typeof tree.value === "object") {
      return untyped(
        this.text(text, context),
        this.tree(tree.value, () => context),
      );
    }
    if (!WHOLE_TOKEN.test(text)) return this.text(text, context);
    // A token that stands alone keeps its value's type, so that it can fill a list, a number or a map.
    const value = this.valueOf(text, context, 0, path);
    if (Array.isArray(value)) return untyped(value.map(textIn).join(", "), value);
    const isQuotedScalar = typeof tree === "string" && isUntyped(value) && typeof value.value !== "object";
    return isQuotedScalar ? value.text : value;
  }

  text(text: string, context: TokenContext): string {
    return text.replace(TOKEN, (token, offset: number) => {
      if (token === "$${") return context.keepsEnv && text.startsWith("env.", offset + 3) ? token : "${";
      const filled = textIn(this.valueOf(token, context, offset));
      if (filled === undefined) {
        const hint = "A list or a map can only stand alone, as a value or a list entry.";
        return this.fail(manifestProblems.REFERENCE_INVALID(context.at(offset), token, "is not text", hint));
      }
      this.count(filled.length, context, offset);
      return filled;
    });
  }

  /** `path` is set where the token is the whole of a value. */
  private valueOf(token: string, context: TokenContext, offset: number, path?: KeyPath): unknown {
    const [head = "", name = "", field = ""] = token.slice(2, -1).split(".");
    const at = () => context.at(offset);
    if (head === "env") return context.keepsEnv ? token : this.environment(name, at);
    if (head !== "var" && (!isKind(head) || head === "global")) return token;
    const { variables, secretsByReference, headers } = this.bindings;
    if (head === "var" && context.keepsEnv && isSecretName(name) && (secretsByReference || !variables.has(name))) {
      const standIn = environmentNameFor(name, path, headers("mcp").values());
      this.warnings.push(manifestProblems.SECRET_REFERENCED(at(), name, standIn));
      return `\${env.${standIn}}`;
    }
    if (context.chain.includes(token)) return this.fail(manifestProblems.CIRCULAR(at(), [...context.chain, token]));
    if (context.chain.length > limits.expansionDepth) {
      const what = `variables and references nest over ${limits.expansionDepth} deep`;
      throw new LimitExceeded(manifestProblems.LIMIT_EXCEEDED(at(), what, "Write the value out."));
    }
    const value = head === "var" ? this.variable(name, at) : this.reference(token, head as Kind, name, field, at);
    this.count(WHOLE_TOKEN.test(textIn(value) ?? "") ? 0 : JSON.stringify(value).length, context, offset);
    return this.tree(value, () => ({ ...context, at, chain: [...context.chain, token] }));
  }

  private variable(name: string, at: () => Location): unknown {
    const { variables } = this.bindings;
    return variables.get(name) ?? this.fail(manifestProblems.VARIABLE_UNKNOWN(at(), name, [...variables.keys()]));
  }

  private environment(name: string, at: () => Location): string {
    if (!this.bindings.env.has(name)) return this.fail(manifestProblems.ENV_NOT_ALLOWED(at(), name));
    return this.bindings.env.get(name) ?? this.fail(manifestProblems.ENV_UNSET(at(), name));
  }

  private reference(token: string, kind: Kind, name: string, field: string, at: () => Location): unknown {
    const headers = this.bindings.headers(kind);
    const header = headers.get(name);
    const [fault, hint] = header
      ? [`reads "${field}", which the ${kind} "${name}" does not set`, () => suggest(field, Object.keys(header))]
      : [`names no ${kind}`, () => suggest(name, headers.keys())];
    return getOwn(header, field) ?? this.fail(manifestProblems.REFERENCE_INVALID(at(), token, fault, hint()));
  }

  private count(chars: number, context: TokenContext, offset: number): void {
    this.chars += chars;
    // The limits are doubled because each value is counted twice: when it is looked up, and when it is put in place.
    if (++this.steps <= 2 * limits.expansionSteps && this.chars <= 2 * limits.expansionChars) return;
    const what = "variables and references expand to too much";
    throw new LimitExceeded(manifestProblems.LIMIT_EXCEEDED(context.at(offset), what, "Use fewer or shorter ones."));
  }

  private fail(diagnostic: Diagnostic): string {
    if (this.faults.length >= limits.reportedFaults) throw new LimitExceeded(diagnostic);
    this.faults.push(diagnostic);
    return "";
  }
}

/** What `work` returns, or undefined with every fault reported. */
function expandWith<T>(bindings: Bindings, report: Diagnostic[], work: (expansion: Expansion) => T): T | undefined {
  const expansion = new Expansion(bindings);
  try {
    const result = work(expansion);
    report.push(...expansion.warnings);
    if (expansion.faults.length === 0) return result;
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    report.push(error.diagnostic);
  }
  report.push(...expansion.faults);
  return undefined;
}

/** The document with its variables and references filled in, or undefined with every fault reported. */
export function expandDocument(
  document: Document,
  kind: Kind,
  bindings: Bindings,
  report: Diagnostic[],
): Document | undefined {
  if (!document.varies) return document;
  const contextOf = (path: KeyPath): TokenContext => ({
    at: () => locateKey(document, path),
    keepsEnv: kind === "mcp" || path.some((step) => /^mcp[-_]?servers$/i.test(String(step))),
    chain: [],
  });
  const inBody = { at: (offset: number) => locateInBody(document, offset), keepsEnv: false, chain: [] };
  return expandWith(bindings, report, (expansion) => ({
    ...document,
    header: expansion.tree(document.header, contextOf) as Record<string, unknown>,
    body: expansion.text(document.body, inBody).trim(),
  }));
}

/** The same for values that are in no document. Faults are reported at `at`. */
export const expandValues = (values: Record<string, string>, at: Location, bindings: Bindings, report: Diagnostic[]) =>
  expandWith(
    bindings,
    report,
    (expansion) =>
      expansion.tree(values, () => ({ at: () => at, keepsEnv: false, chain: [] })) as Record<string, unknown>,
  );
