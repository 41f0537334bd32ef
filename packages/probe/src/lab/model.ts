import { setTimeout as sleep } from "node:timers/promises";
import type { Calls, Relay, Scripted, ToolCall } from "@xcaf/core";
import { markerFor, markerSourcesOf } from "@xcaf/relay/internal";
import type { Reply } from "../wire/protocol.js";
import { type Sent, serve } from "../wire/server.js";
import { randomWord } from "./canary.js";

/** Plays one agent. It begins at that agent's first request, and may return its last message. */
export type Script = (actor: Actor) => Promise<unknown> | unknown;

/** One subagent. With no `agent`, a fork. With `blueprint`, the spawn has that marker. */
export interface SpawnOrder {
  agent?: string;
  blueprint?: string;
  script?: Script;
}

interface Spawn {
  child: Actor;
  call: ToolCall;
}

const SCRIPT_TAG = /xcaf-script-(x[0-9a-f]+)/g;
const BACKGROUND_PATIENCE_MS = 45_000;
/** The pauses before a spawn is asked for again. They end, since at the depth limit there will never be room. */
const RETRY_DELAYS_MS = [50, 200, 800, 3200];

/** One agent's side of a conversation. Each method answers its open request with a call, and waits for the next. */
export class Actor {
  readonly requests: Sent[] = [];
  readonly label = randomWord();
  /** Goes in the agent's prompt, and ties its requests to this script. */
  readonly prompt = `Go on. xcaf-script-${this.label}`;
  /** Its script has run to the end. */
  hasFinished = false;
  private message = "Done.";
  private reply?: (reply: Reply) => void;
  private wake?: (sent: Sent) => void;
  private end = () => {};
  readonly ended = new Promise<void>((done) => {
    this.end = done;
  });

  constructor(
    private readonly model: Model,
    private readonly script: Script,
  ) {}

  get first(): Sent | undefined {
    return this.requests[0];
  }

  get last(): Sent {
    return this.requests.at(-1) as Sent;
  }

  answer(sent: Sent): Promise<Reply> {
    const farewell = () => this.model.calls.finish?.(this.message, this.last.offered) ?? this.message;
    // A request with no tools is the runtime's own, for a title or a summary, unless the agent never had any.
    const isAside = Object.keys(sent.offered).length === 0 && Object.keys(this.first?.offered ?? {}).length > 0;
    if (isAside) return Promise.resolve(this.message);
    this.requests.push(sent);
    if (this.hasFinished) return Promise.resolve(farewell());
    return new Promise((reply) => {
      this.reply = reply;
      if (this.requests.length > 1) return this.wake?.(sent);
      (async () => this.script(this))()
        .then((message) => {
          if (typeof message === "string") this.message = message;
          this.hasFinished = true;
          this.reply?.(farewell());
        }, this.model.fail)
        .finally(this.end);
    });
  }

  call(call: ToolCall | ToolCall[]): Promise<Sent> {
    return new Promise((wake) => {
      this.wake = wake;
      this.reply?.(call);
    });
  }

  shell = (command: string) => this.call(this.model.calls.shell(command));

  read = (path: string) => this.call(this.model.calls.read(path));

  skill = (name: string, path: string) => this.call(this.model.calls.skill?.(name) ?? this.model.calls.read(path));

  /** Runs a subagent or, with no `agent`, a fork. If the runtime refuses, the result has no requests. */
  async spawn(agent: string | undefined, script?: Script): Promise<Actor> {
    const [child] = await this.spawnAll([{ agent, script }]);
    return child as Actor;
  }

  /** Asks for several subagents in one message, and waits for them all. */
  async spawnAll(orders: SpawnOrder[]): Promise<Actor[]> {
    const { calls, relay } = this.model;
    const spawns = orders.map(({ agent, blueprint, script = () => {} }) => {
      const child = this.model.actor(script);
      const { firstLine = "", taskSuffix = "" } = blueprint ? markerFor(blueprint, markerSourcesOf(relay)) : {};
      const request = { agent, prompt: `${firstLine}\n${child.prompt}`.trim(), label: child.label + taskSuffix };
      return { child, call: calls.spawn(request, this.last.offered) };
    });
    // A runtime may count a subagent as running for a while after its last message, and gives no sign when that ends.
    let turnedAway = await this.runSpawns(spawns);
    for (const delay of RETRY_DELAYS_MS) {
      if (turnedAway.length === 0) break;
      await sleep(delay);
      turnedAway = await this.runSpawns(turnedAway);
    }
    return spawns.map(({ child }) => child);
  }

  /** Makes the calls in one message, and waits for the subagents that start. Returns those that there was no room for. */
  private async runSpawns(spawns: Spawn[]): Promise<Spawn[]> {
    const { calls } = this.model;
    const results = (await this.call(spawns.map(({ call }) => call))).results.slice(-spawns.length);
    const inBackground = spawns.filter((_, index) => calls.hasStarted?.(results[index] ?? ""));
    if (inBackground.length > 0) {
      const allEnded = Promise.all(inBackground.map(({ child }) => child.ended));
      await Promise.race([allEnded, sleep(BACKGROUND_PATIENCE_MS, null, { ref: false })]);
    }
    return spawns.filter((_, index) => calls.isAtCapacity?.(results[index] ?? ""));
  }
}

/** A model that does what scripts tell it, and keeps all that it is sent. */
export class Model {
  readonly sent: Sent[] = [];
  url = "";
  close = () => {};
  /** Called for each request. */
  onRequest = () => {};
  /** Called when a script throws. */
  fail = (_error: unknown) => {};
  /** Plays an agent whose prompt no script gave. */
  stranger?: (sent: Sent) => Reply;
  private readonly actors = new Map<string, Actor>();

  private constructor(
    readonly calls: Calls,
    readonly relay: Relay | undefined,
  ) {}

  static async start({ protocol, calls }: Scripted, relay?: Relay): Promise<Model> {
    const model = new Model(calls, relay);
    return Object.assign(model, await serve(protocol, async (sent) => model.answer(sent)));
  }

  actor(script: Script): Actor {
    const actor = new Actor(this, script);
    this.actors.set(actor.label, actor);
    return actor;
  }

  private answer(sent: Sent): Promise<Reply> | Reply {
    this.sent.push(sent);
    this.onRequest();
    // A fork, a resumed session and a later turn all hold earlier tags too.
    const actor = this.actors.get([...sent.prompts.matchAll(SCRIPT_TAG)].at(-1)?.[1] ?? "");
    return actor?.answer(sent) ?? this.stranger?.(sent) ?? "Done.";
  }
}
