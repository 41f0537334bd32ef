import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit, type YAMLError } from "yaml";
import type { Diagnostic, Location } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { limits } from "../util/limits.js";
import { parseFlatYaml } from "./flat-yaml.js";
import type { ParsedYaml, Position } from "./position.js";
import { untyped } from "./untyped.js";

// `[${var.a}]` is not YAML, so a token's braces hide behind stand-ins of the same length while it is parsed.
const hideTokens = (text: string) => text.replace(/\$\{([^\s{}[\],]*)\}/g, "$\uE000$1\uE001");
const showTokens = (text: string) => text.replace(/\$\uE000([^\uE000\uE001]*)\uE001/g, "${$1}");

/** `key` is the offset of the node's key, if it has one. */
function positionOf(node: unknown, key?: number): Position {
  const start = (isNode(node) ? node.range?.[0] : undefined) ?? key ?? 0;
  const isValue = isScalar(node) && node.value !== null;
  const position = { key: key ?? start, value: isValue ? start : (key ?? start) };
  if (isSeq(node)) {
    return { ...position, children: Object.fromEntries(node.items.map((item, index) => [index, positionOf(item)])) };
  }
  if (!isMap(node)) return position;
  const pairs = node.items.flatMap(({ key: name, value }) =>
    isScalar(name) && typeof name.value === "string" ? [[name.value, positionOf(value, name.range?.[0])]] : [],
  );
  return { ...position, children: Object.fromEntries(pairs) };
}

/** Wraps each scalar whose type depends on its field, and returns the first fault in the document's structure. */
function prepare(document: Document, at: (offset: number) => Location): Diagnostic | undefined {
  let fault: Diagnostic | undefined;
  let aliases = 0;
  const refuse = (diagnostic: Diagnostic) => {
    fault = diagnostic;
    return visit.BREAK;
  };
  visit(document, {
    Node(role, node, ancestors) {
      const here = () => at(node.range?.[0] ?? 0);
      if (ancestors.length > limits.yamlDepth * 2) {
        return refuse(manifestProblems.LIMIT_EXCEEDED(here(), "the YAML is nested too deeply", "Flatten it."));
      }
      if (role === "key" && !isScalar(node)) return refuse(manifestProblems.YAML_SYNTAX(here(), "a key must be text"));
      if (isAlias(node)) {
        if (++aliases > limits.yamlAliases) return refuse(tooManyAliases(here()));
        const anchor = node.resolve(document);
        if (!anchor) return refuse(manifestProblems.YAML_SYNTAX(here(), 'a value starts with "*"', "Quote it."));
        if (ancestors.includes(anchor)) return refuse(manifestProblems.CIRCULAR(here(), [node.source, node.source]));
      } else if (isMap(node)) {
        // The parser's own check for repeated keys takes quadratic time.
        const seen = new Set<unknown>();
        for (const { key } of node.items) {
          if (!isScalar(key)) continue;
          if (seen.has(key.source)) {
            const cause = `the key "${key.source}" appears twice`;
            return refuse(manifestProblems.YAML_SYNTAX(at(key.range?.[0] ?? 0), cause, "Remove one of them."));
          }
          seen.add(key.source);
        }
      } else if (isScalar(node) && node.value !== null && typeof node.value !== "symbol") {
        const text = showTokens(node.source ?? "");
        const isText = typeof node.value === "string";
        const isToken = node.type === "PLAIN" && text.startsWith("${");
        node.value = role === "key" || (isText && !isToken) ? text : untyped(text, isText ? text : node.value);
      }
      return undefined;
    },
  });
  return fault;
}

const tooManyAliases = (at: Location) =>
  manifestProblems.LIMIT_EXCEEDED(at, `YAML aliases repeat over ${limits.yamlAliases} times`, "Use variables instead.");

function remedyFor({ code, pos: [start] }: YAMLError, text: string): string | undefined {
  if (code === "TAB_AS_INDENT") return "Indent with spaces.";
  // YAML takes an exclusion such as `!legacy` for a tag. The error points at its start or its end.
  const around = text.slice(text.lastIndexOf("\n", start - 1) + 1).split("\n", 1)[0] ?? "";
  const [, exclusion] = /(?:[[,]|[-:] ) *(![^\s,\]!]+)/.exec(around) ?? [];
  return exclusion && `Quote a value that starts with "!": "${exclusion}".`;
}

export function parseAnyYaml(
  text: string,
  at: (offset: number) => Location,
  report: Diagnostic[],
): ParsedYaml | undefined {
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  const document = parseDocument(hideTokens(text), options);
  const [error] = [...document.errors, ...document.warnings];
  const fault = error
    ? manifestProblems.YAML_SYNTAX(at(error.pos[0]), showTokens(error.message), remedyFor(error, text))
    : prepare(document, at);
  if (fault) return void report.push(fault);
  try {
    const tree: unknown = document.toJS({ maxAliasCount: limits.yamlAliases });
    return { tree, position: positionOf(document.contents) };
  } catch (cause) {
    const { message } = cause as Error;
    report.push(cause instanceof ReferenceError ? tooManyAliases(at(0)) : manifestProblems.YAML_SYNTAX(at(0), message));
    return undefined;
  }
}

export function parseYaml(
  text: string,
  at: (offset: number) => Location,
  report: Diagnostic[],
): ParsedYaml | undefined {
  if (
    text.length > limits.yamlEntries &&
    text.split(/[\n,[{]|[?-] /, limits.yamlEntries + 1).length > limits.yamlEntries
  ) {
    const what = `a header has over ${limits.yamlEntries} lines and entries`;
    return void report.push(manifestProblems.LIMIT_EXCEEDED(at(0), what, "Split it into several manifests."));
  }
  return parseFlatYaml(text) ?? parseAnyYaml(text, at, report);
}
