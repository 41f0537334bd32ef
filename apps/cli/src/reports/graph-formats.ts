import type { GraphResult } from "@xcaf/workspace";

type Graph = Pick<GraphResult, "project" | "nodes" | "edges">;

const KIND_ORDER = ["blueprint", "agent", "workflow", "command"];
const oneLine = (text: string) => text.replace(/\s+/g, " ");

type Node = Graph["nodes"][number];

const originOf = (node: Node | undefined) =>
  node?.personal ? " (personal)" : node?.pack ? ` (pack ${node.pack})` : "";
const titleOf = (node: Node) => `${node.kind}: ${node.label}${originOf(node)}`;

/** Names are only ever labels. Ids are numbers, which no name can turn into syntax. */
const numbering = ({ nodes }: Graph) => {
  const numbers = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  return (id: string) => numbers.get(id);
};

function mermaid(graph: Graph): string[] {
  const numberOf = numbering(graph);
  const quoted = (text: string) =>
    `"${oneLine(text).replace(/[^\p{L}\p{N} :./-]/gu, (mark) => `#${mark.codePointAt(0)};`)}"`;
  return [
    "graph LR",
    ...graph.nodes.map((node) => `  ${numberOf(node.id)}[${quoted(titleOf(node))}]`),
    ...graph.edges.map(({ from, to, label }) => `  ${numberOf(from)} -->|${label}| ${numberOf(to)}`),
  ];
}

function dot(graph: Graph): string[] {
  const numberOf = numbering(graph);
  const quoted = (text: string) => `"${oneLine(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  return [
    `digraph ${quoted(graph.project)} {`,
    "  rankdir=LR;",
    ...graph.nodes.map((node) => `  ${numberOf(node.id)} [shape=box, label=${quoted(titleOf(node))}];`),
    ...graph.edges.map(({ from, to, label }) => `  ${numberOf(from)} -> ${numberOf(to)} [label="${label}"];`),
    "}",
  ];
}

function terminal({ project, nodes, edges }: Graph, full?: boolean): string[] {
  const rank = (kind: string) => (KIND_ORDER.includes(kind) ? KIND_ORDER.indexOf(kind) : KIND_ORDER.length);
  const used = new Set(edges.map(({ to }) => to));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const shown = nodes.filter(
    ({ id, kind }) => full || rank(kind) < 2 || !used.has(id) || edges.some(({ from }) => from === id),
  );
  const lines = shown
    .toSorted((a, b) => rank(a.kind) - rank(b.kind))
    .flatMap(({ id, kind, label, meta, tools, blocked_tools, paths }) => {
      const facts = Object.entries(full ? { ...meta, tools, "not the tools": blocked_tools, paths } : {});
      const below = [
        ...facts.flatMap(([name, value]) => (value ? `${name}: ${oneLine([value].flat().join(", "))}` : [])),
        ...edges
          .filter(({ from }) => from === id)
          .map(({ to, label: link }) => `${link} ${to.slice(to.indexOf(":") + 1)}${originOf(byId.get(to))}`),
      ];
      return [
        `  ${kind} ${label}${originOf(byId.get(id))}`,
        ...below.map((line, index) => `  ${index === below.length - 1 ? "└─" : "├─"} ${line}`),
      ];
    });
  return [oneLine(project), ...lines];
}

export const FORMATS = { terminal, mermaid, dot };
