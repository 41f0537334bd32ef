import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Surface } from "@xcaf/core";
import { canaries } from "../lab/canary.js";
import type { Actor } from "../lab/model.js";
import { agent, type Files, listedAs, manifest, writeFiles } from "../lab/site.js";
import type { Stage } from "../lab/stage.js";
import { MCP_SERVER } from "./mcp-server.js";

/** The versions of each surface that one observer has met. */
export type SeenVersions = Partial<Record<Surface, number[]>>;

/** What one observer saw, and which version was on disk. */
export interface Look {
  seen: SeenVersions;
  current: number;
}

const VERSIONS = [0, 1, 2, 3];
/** A scoped text is loaded once, so each observer reads in a folder of its own. */
const FOLDERS = 10;
const LISTED = ["context", "rule", "skill", "command", "agent", "mcp"] as const;

/** A project that has a canary on every surface, in numbered versions, and the ways to tell which one an agent has. */
export class Versions {
  private readonly word = canaries();
  private readonly hookLog: string;
  private readonly server: string;
  private folders = 0;
  private marks = 0;
  /** The hook runner's data as xcaf wrote it, by its path. */
  private runnerData: Files = {};
  current = -1;

  constructor(private readonly stage: Stage) {
    const { site } = stage;
    this.hookLog = join(site.folder, "hooks.log");
    this.server = join(site.folder, "server.cjs");
    writeFiles(site.folder, { "server.cjs": MCP_SERVER });
    for (let index = 0; index < FOLDERS; index++) site.write({ [`area${index}/file.txt`]: "Nothing here.\n" });
  }

  /** Writes the next version. */
  async advance(): Promise<void> {
    const version = ++this.current;
    const word = (...about: (string | number)[]) => this.word(version, ...about);
    const target = this.stage.lab.driver.adapter.id;
    const scoped = Array.from({ length: FOLDERS }, (_, index) => {
      // What the session has already read stays as it is: a change there makes one runtime reload other files too.
      const text = (surface: Surface) => this.word(index === 0 ? 0 : version, surface, index);
      return {
        ...manifest("context", `area${index}`, { path: `area${index}` }, text("nested-context")),
        ...manifest("rule", `area${index}`, { paths: [`area${index}/**`] }, text("scoped-rule")),
      };
    });
    const hooks = [{ command: `echo ${word("hooks")} >> "${this.hookLog}"` }];
    // An edited output would stop the apply.
    this.stage.site.write(this.runnerData);
    await this.stage.site.install([
      manifest("context", "root", {}, word("context")),
      manifest("rule", "always", {}, word("rule")),
      ...scoped,
      listedAs("skill", `skill${version}`, word("skill"), target),
      listedAs("command", `command${version}`, word("command"), target),
      agent(`agent${version}`, { description: word("agent") }),
      agent("worker"),
      agent("edited", {}, word("prompt")),
      { "xcaf/agents/edited/memory/note.md": word("memory") },
      manifest("mcp", word("mcp"), { command: process.execPath, args: [this.server] }),
      manifest("hooks", "default", { events: { PreToolUse: [{ matcher: "Bash", hooks }] } }),
      manifest("settings", "default", { permissions: { deny: [`Bash(touch denied${version}:*)`] } }),
    ]);
    this.takeDenialsFromRunner();
  }

  /** The runner reads its denials at each call, which would hide whether the runtime reloads its own rules. */
  private takeDenialsFromRunner(): void {
    const { site } = this.stage;
    for (const { path } of site.outputs.filter((output) => output.path.endsWith("/xcaf-runner/hooks.json"))) {
      const written = site.read(path);
      this.runnerData[path] = written;
      site.write({ [path]: JSON.stringify({ ...JSON.parse(written), denials: [] }) });
    }
  }

  private inText = (text: string, ...about: (string | number)[]) =>
    VERSIONS.filter((version) => text.includes(this.word(version, ...about)));

  /** What the actor's latest request holds. */
  listed = (actor: Actor): SeenVersions =>
    Object.fromEntries(LISTED.map((surface) => [surface, this.inText(actor.last.text, surface)]));

  /** Hooks and settings show in what happens to a shell command. */
  private async enforced(actor: Actor): Promise<SeenVersions> {
    writeFileSync(this.hookLog, "");
    const denied: number[] = [];
    for (const version of [this.current || 1, 0]) {
      const mark = `mark${++this.marks}`;
      await actor.shell(`touch denied${version} ${mark}`);
      if (!this.stage.site.has(mark)) denied.push(version);
    }
    // If both fail, it is the shell that does not work.
    return {
      hooks: this.inText(readFileSync(this.hookLog, "utf8"), "hooks"),
      settings: denied.length === 2 ? [] : denied,
    };
  }

  /** With `reads`, the actor also opens a file that scoped texts apply to. */
  async look(actor: Actor, reads = true): Promise<Look> {
    const { current } = this;
    const early = { ...this.listed(actor), ...(await this.enforced(actor)) };
    if (!reads) return { current, seen: early };
    const index = this.folders++;
    const { text } = await actor.read(this.stage.site.at(`area${index}/file.txt`));
    const [nested, scoped] = ["nested-context", "scoped-rule"].map((surface) => this.inText(text, surface, index));
    return { current, seen: { ...early, "nested-context": nested, "scoped-rule": scoped } };
  }

  /** Which of these versions' agents can be spawned. */
  async spawnable(parent: Actor, versions: number[]): Promise<number[]> {
    if (!this.stage.lab.hasSubagents) return [];
    const ran: number[] = [];
    for (const version of versions) if ((await parent.spawn(`agent${version}`)).first) ran.push(version);
    return ran;
  }

  /** The prompt and the memory of an agent that is there in every version. */
  async edited(parent: Actor): Promise<{ prompt: number[]; memory: number[] }> {
    const child = this.stage.lab.hasSubagents ? await parent.spawn("edited") : undefined;
    const text = child?.first?.text ?? "";
    return { prompt: this.inText(text, "prompt"), memory: this.inText(text, "memory") };
  }
}
