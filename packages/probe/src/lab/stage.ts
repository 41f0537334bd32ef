import { EventEmitter, on } from "node:events";
import type { Launch, Scripted } from "@xcaf/core";
import { Stop } from "@xcaf/workspace/internal";
import { probeProblems } from "../diagnostics/problems.js";
import { PROTOCOLS } from "../wire/server.js";
import { randomWord } from "./canary.js";
import { type Lab, lastWords } from "./lab.js";
import { type Actor, Model, type Script } from "./model.js";
import { type Site, writeFiles } from "./site.js";

/** Takes one user turn. With no script, `text` is typed as it is, such as a slash command. */
export type Turn = (script?: Script, text?: string) => Promise<Actor>;

interface SessionOptions {
  /** Goes in its prompt. */
  said?: string;
  agent?: string;
  resume?: string;
  /** Where it starts, absolute. Left out, at the project's root. */
  folder?: string;
  /** Changes how it is started. */
  amend?(launch: Launch): Promise<Launch> | Launch;
}

/** A site whose runtime talks to a scripted model. */
export class Stage {
  /** Lies in a file that nothing refers to. If it is ever sent, a canary on the wire proves nothing. */
  private readonly decoy = randomWord();
  /** Why a session ended before its script did, if one has. */
  trouble = "";

  private constructor(
    readonly lab: Lab,
    readonly scripted: Scripted,
    readonly site: Site,
    readonly model: Model,
  ) {
    site.write({ "notes/unused.md": this.decoy });
  }

  static async open(lab: Lab): Promise<Stage> {
    const { scripted, label } = lab.driver;
    if (!scripted || !Object.hasOwn(PROTOCOLS, scripted.protocol)) {
      throw new Stop(probeProblems.RUNTIME_NOT_SCRIPTABLE(undefined, label));
    }
    const model = await Model.start(scripted, lab.driver.adapter.relay);
    lab.defer(model.close);
    Object.assign(model, { onRequest: lab.touch, fail: lab.fail });
    return new Stage(lab, scripted, lab.newSite(), model);
  }

  /** The negative control that every experiment has. */
  get controls(): Record<string, boolean> {
    return {
      "A file that nothing refers to was sent": !this.model.sent.some(({ text }) => text.includes(this.decoy)),
    };
  }

  /** Sets the home folder up for the project as it now is. */
  prepare() {
    const { project, home, outputs, read } = this.site;
    const agents = outputs.flatMap(({ path, surface }) =>
      surface === "agent" && read(path) ? [[path, read(path)]] : [],
    );
    const prepared = this.scripted.prepare({ url: this.model.url, home, project, agents: Object.fromEntries(agents) });
    writeFiles(home, prepared.files ?? {});
    return { args: prepared.args ?? [], env: { ...this.site.env, ...prepared.env } };
  }

  /** One headless session. */
  async run(script: Script, { said = "", amend = (launch) => launch, ...request }: SessionOptions = {}) {
    const actor = this.model.actor(script);
    const { env, args } = this.prepare();
    const prompt = `${said} ${actor.prompt}`.trim();
    const run = await this.lab.runHeadless(this.site, { ...request, prompt }, env, (launch) =>
      amend({ ...launch, args: [...launch.args, ...args] }),
    );
    if (!actor.hasFinished) this.trouble ||= run.error ?? lastWords(run.exit);
    return { ...run, actor };
  }

  /** Several turns in one process. Does nothing where the adapter knows no way. */
  async converse(play: (turn: Turn) => Promise<void>): Promise<void> {
    const { conversation } = this.scripted;
    if (!conversation) return;
    const lines = new EventEmitter();
    const inbox = on(lines, "message");
    const { project } = this.site;
    const child = this.lab.start(
      conversation.args,
      project,
      this.prepare().env,
      (_, event) => event && lines.emit("message", event),
    );
    const channel = {
      send: (message: object) => void child.stdin.write(`${JSON.stringify(message)}\n`),
      receive: async () => (await inbox.next()).value[0],
    };
    const played = conversation.open(channel, project).then((say) =>
      play(async (script, text = "") => {
        const actor = this.model.actor(script ?? (() => {}));
        await say(script ? `${text} ${actor.prompt}`.trim() : text);
        return actor;
      }),
    );
    try {
      this.trouble ||= (await Promise.race([played, child.ended.then(lastWords)])) ?? "";
    } catch (error) {
      if (error instanceof Stop) throw error;
      this.trouble ||= `${error}`;
    }
    child.stop();
    await child.ended;
  }
}
