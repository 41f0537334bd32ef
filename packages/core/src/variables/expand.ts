import { isRecord, own } from "../collections.js";
import { type Diagnostic, type Location, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { limits } from "../limits.js";
import type { Document } from "../manifest/document.js";
import { textIn, Untyped } from "../manifest/untyped.js";
import { isKind, type KeyPath, type Kind } from "../model/kinds.js";
import type { Variables } from "./vars-file.js";

export interface Scope {
  variables: Variables;
  /** The allowed environment variables; undefined where one is not set. */
  env: ReadonlyMap<string, string | undefined>;
  /** The headers that `${kind.name.field}` can read, by name. */
  headers(kind: Kind): ReadonlyMap<string, Record<string, unknown>>;
}

const TOKEN = /\$\$\{|\$\{(?:var\.[a-zA-Z][\w-]*|env\.[A-Za-z_]\w*|[a-z]+\.[\w/-]+\.[\w-]+)\}/g;
const WHOLE_TOKEN = /^\$\{(?:var\.[a-zA-Z][\w-]*|[a-z]+\.[\w/-]+\.[\w-]+)\}$/;

/** Where a value is being expanded. */
interface Site {
  at(offset: number): Location;
  /** Inside an MCP server, `${env.NAME}` stays a reference for the runtime to resolve. */
  keepsEnv: boolean;
  /** The tokens being expanded around this value. */
  chain: string[];
}

class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

class Expansion {
  private steps = 0;
  private chars = 0;
  readonly faults: Diagnostic[] = [];

  constructor(private readonly scope: Scope) {}

  tree(tree: unknown, siteOf: (path: KeyPath) => Site, path: KeyPath = []): unknown {
    if (Array.isArray(tree)) return tree.map((item, index) => this.tree(item, siteOf, [...path, index]));
    if (isRecord(tree)) {
      const entries = Object.entries(tree).map(([key, value]) => {
        const below = [...path, key];
        return [this.text(key, siteOf(below)), this.tree(value, siteOf, below)];
      });
      return Object.fromEntries(entries);
    }
    const text = textIn(tree);
    if (!text?.includes("${")) return tree;
    const site = siteOf(path);
    if (tree instanceof Untyped && typeof tree.value === "object") {
      return new Untyped(
        this.text(text, site),
        this.tree(tree.value, () => site),
      );
    }
    if (!WHOLE_TOKEN.test(text)) return this.text(text, site);
    // A token that stands alone keeps its value's type, so that it can fill a list, a number or a map.
    const value = this.valueOf(text, site, 0);
    if (Array.isArray(value)) return new Untyped(value.map(textIn).join(", "), value);
    const isQuotedScalar = typeof tree === "string" && value instanceof Untyped && typeof value.value !== "object";
    return isQuotedScalar ? value.text : value;
  }

  text(text: string, site: Site): string {
    return text.replace(TOKEN, (token, offset: number) => {
      if (token === "$${") return site.keepsEnv && text.startsWith("env.", offset + 3) ? token : "${";
      const filled = textIn(this.valueOf(token, site, offset));
      if (filled === undefined) {
        const hint = "A list or a map can only stand alone, as a value or a list entry.";
        return this.fail(manifestProblems.REFERENCE_INVALID(site.at(offset), token, "is not text", hint));
      }
      this.spend(filled.length, site, offset);
      return filled;
    });
  }

  private valueOf(token: string, site: Site, offset: number): unknown {
    const [head = "", name = "", field = ""] = token.slice(2, -1).split(".");
    const at = () => site.at(offset);
    if (head === "env") return site.keepsEnv ? token : this.environment(name, at);
    if (head !== "var" && (!isKind(head) || head === "global")) return token;
    if (site.chain.includes(token)) return this.fail(manifestProblems.CIRCULAR(at(), [...site.chain, token]));
    if (site.chain.length > limits.expansionDepth) {
      const what = `variables and references nest over ${limits.expansionDepth} deep`;
      throw new Refusal(manifestProblems.LIMIT_EXCEEDED(at(), what, "Write the value out."));
    }
    const value = head === "var" ? this.variable(name, at) : this.reference(token, head as Kind, name, field, at);
    this.spend(WHOLE_TOKEN.test(textIn(value) ?? "") ? 0 : JSON.stringify(value).length, site, offset);
    return this.tree(value, () => ({ ...site, at, chain: [...site.chain, token] }));
  }

  private variable(name: string, at: () => Location): unknown {
    const { variables } = this.scope;
    return variables.get(name) ?? this.fail(manifestProblems.VARIABLE_UNKNOWN(at(), name, [...variables.keys()]));
  }

  private environment(name: string, at: () => Location): string {
    if (!this.scope.env.has(name)) return this.fail(manifestProblems.ENV_NOT_ALLOWED(at(), name));
    return this.scope.env.get(name) ?? this.fail(manifestProblems.ENV_UNSET(at(), name));
  }

  private reference(token: string, kind: Kind, name: string, field: string, at: () => Location): unknown {
    const headers = this.scope.headers(kind);
    const header = headers.get(name);
    const [fault, hint] = header
      ? [`reads "${field}", which the ${kind} "${name}" does not set`, () => suggest(field, Object.keys(header))]
      : [`names no ${kind}`, () => suggest(name, headers.keys())];
    return own(header, field) ?? this.fail(manifestProblems.REFERENCE_INVALID(at(), token, fault, hint()));
  }

  private spend(chars: number, site: Site, offset: number): void {
    this.chars += chars;
    // Text is counted when it is looked up and again when it is put in place.
    if (++this.steps <= 2 * limits.expansionSteps && this.chars <= 2 * limits.expansionChars) return;
    const what = "variables and references expand to too much";
    throw new Refusal(manifestProblems.LIMIT_EXCEEDED(site.at(offset), what, "Use fewer or shorter ones."));
  }

  private fail(diagnostic: Diagnostic): string {
    if (this.faults.length >= limits.reportedFaults) throw new Refusal(diagnostic);
    this.faults.push(diagnostic);
    return "";
  }
}

/** The document with its variables and references filled in, or undefined with every fault reported. */
export function expandDocument(
  document: Document,
  kind: Kind,
  scope: Scope,
  report: Diagnostic[],
): Document | undefined {
  if (!document.varies) return document;
  const expansion = new Expansion(scope);
  const siteOf = (path: KeyPath): Site => ({
    at: () => document.at(path),
    keepsEnv: kind === "mcp" || path.some((step) => /^mcp[-_]?servers$/i.test(String(step))),
    chain: [],
  });
  try {
    const header = expansion.tree(document.header, siteOf) as Record<string, unknown>;
    const body = expansion.text(document.body, { at: document.atBody, keepsEnv: false, chain: [] });
    if (expansion.faults.length === 0) return { ...document, header, body: body.trim() };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report.push(error.diagnostic);
  }
  report.push(...expansion.faults);
  return undefined;
}
