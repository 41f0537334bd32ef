import type { Ledger, Resource, Selection } from "@xcaf/core";
import { subagentHolds } from "@xcaf/core";
import { describe, getOwn, withScope } from "@xcaf/core/internal";
import { matcherFor, type Status } from "./match.js";
import { CONTROL_AGENT, type Transcript, triggerOf } from "./session.js";

export interface Verified {
  kind: string;
  name: string;
  /** `twice` stands for any number of copies past one. */
  status: Status;
  sources: string[];
  /** Why it is unchecked, or which part of it the status is about. */
  detail?: string;
  /** For a text that is cut: the words at which it first differs from what was sent. */
  cutAt?: string;
}

interface Run {
  selection: Selection;
  ledger: Ledger;
  sent: Transcript;
  /** The same session in an empty project. */
  baseline: Transcript;
  /** By id, for each text that is read only by a session that starts in its folder: that session's request. */
  inFolders: Map<string, string>;
  loadsSkills: boolean;
  runsCode: boolean;
}

type Verdict = Pick<Verified, "status" | "detail" | "cutAt">;

const unchecked = (detail: string): Verdict => ({ status: "unchecked", detail });

/** A text as this target gets it. The ledger has it between lines on its scope, which a scoped file goes without. */
function bodyAsSent(resource: Selection["contexts" | "rules"][number], { texts }: Ledger): string {
  const known = texts.find(({ id }) => id === describe(resource));
  const text = known?.inFile ?? known?.text ?? resource.body;
  const [before = "", after = ""] = withScope({ ...resource, body: "\0" }).split("\0");
  return text.startsWith(before) && text.endsWith(after) ? text.slice(before.length, text.length - after.length) : text;
}

/** Judges each resource by its own words on the wire. */
export function judgeResources(run: Run): Verified[] {
  const { selection, ledger, sent, baseline, inFolders, loadsSkills, runsCode } = run;
  const { agents, skills, commands, contexts, rules, mcp, hooks } = selection;
  const descriptions = [...skills, ...commands, ...agents].map(({ description = "" }) => description);
  const texts = [...contexts, ...rules];
  const forParent = [...texts.map((resource) => bodyAsSent(resource, ledger)), ...descriptions];
  const inParent = matcherFor({ request: sent.afterReads, control: baseline.afterReads, texts: forParent });
  const inSkills = matcherFor({
    request: sent.afterSkills,
    control: sent.afterReads,
    texts: skills.map(({ body }) => body),
  });

  function ofText(resource: (typeof texts)[number]): Verdict {
    const { surface, always } = ledger.texts.find(({ id }) => id === describe(resource)) ?? {};
    if (surface === "on-demand-rule") return unchecked("The model decides when to load it.");
    if (surface && !always && !triggerOf(resource)) return unchecked("No path could be made up for its globs.");
    const body = bodyAsSent(resource, ledger);
    const request = inFolders.get(describe(resource));
    if (!request) return inParent(body);
    const inFolder = matcherFor({ request, control: baseline.first, texts: forParent });
    return { ...inFolder(body), detail: "Only in a session that starts in its folder." };
  }
  function ofSkill({
    name,
    description,
    body,
    paths,
    "disable-model-invocation": isHidden,
  }: (typeof skills)[number]): Verdict {
    if (isHidden || paths?.length) return unchecked("It is not listed to the model at the start.");
    const loaded = loadsSkills && body ? inSkills(body) : undefined;
    if (loaded?.status === "cut" || loaded?.status === "missing")
      return { ...loaded, detail: "Its text, when it is loaded." };
    // A runtime may list a skill by its path alone, or shorten its description.
    const byPath = sent.first.split(`/${name}/SKILL.md`).length - 1;
    const copies = byPath > 0 ? byPath : inParent(description ?? "").status === "twice" ? 2 : loaded ? 1 : 0;
    return {
      status: copies === 0 ? "missing" : copies === 1 ? "once" : "twice",
      detail: copies === 1 ? undefined : "In the list of skills.",
    };
  }
  function ofAgent({ name }: (typeof agents)[number]): Verdict {
    const request = sent.agents.get(name);
    if (!request) return { status: "missing", detail: "The runtime would not spawn it." };
    // The runtime rewrites the index of an agent's memory, so its words cannot be compared.
    const memory = getOwn(ledger.subagents, name)?.memory ?? [];
    const inFile = (id: string) => ledger.texts.find((text) => text.id === id)?.inFile;
    const holds = subagentHolds(ledger, name)
      .filter(({ id }) => !memory.some((entry) => entry.id === id))
      .map(({ id, road, text }) => ({ id, text: road === "file" ? (inFile(id) ?? text) : text }));
    const possible = [...holds.map(({ text }) => text), ...descriptions];
    const control = baseline.agents.get(CONTROL_AGENT) ?? baseline.first;
    const inRequest = matcherFor({ request, control, texts: possible });
    const parts = holds.map(({ id, text }) => ({ ...inRequest(text), detail: `Its copy of the ${id}.` }));
    const worst = (["missing", "cut", "twice"] as const).map((status) => parts.find((part) => part.status === status));
    return worst.find(Boolean) ?? { status: "once" };
  }
  const ofServer = ({ name, disabled }: (typeof mcp)[number]): Verdict => {
    if (!runsCode || disabled)
      return unchecked(disabled ? "It is disabled." : "Servers are started only when you ask.");
    // A server's tools are named after it, in one of these ways.
    const server = name.replace(/\W/g, "[^\\s]");
    return {
      status: new RegExp(`mcp__?${server}(_|\\b)|^${server}[_-]\\w+$`, "m").test(sent.serverTools) ? "once" : "missing",
    };
  };
  const rows = <R extends Resource>(resources: R[], judge: (resource: R) => Verdict): Verified[] =>
    resources.map((resource) => ({
      kind: resource.kind,
      name: resource.name,
      ...judge(resource),
      sources: resource.origin.files,
    }));
  return [
    ...rows(
      texts.filter(({ body }) => body !== ""),
      ofText,
    ),
    ...rows(skills, ofSkill),
    ...rows(agents, ofAgent),
    ...rows(commands, () => unchecked("It is sent only when a user types it.")),
    ...rows(mcp, ofServer),
    ...rows(hooks ? [hooks] : [], () => unchecked("A hook need not put anything on the wire.")),
  ];
}
