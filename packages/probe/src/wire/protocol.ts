import type { Offered, ToolCall } from "@xcaf/core";

/** The parts of a request that a script goes by. */
export interface Parsed {
  /** What the user, or a parent agent, has said. Tool calls and their results are not among it. */
  prompts: unknown[];
  offered: Offered;
  /** Every tool result, oldest first. */
  results: unknown[];
}

/** A last message, or tool calls. Several calls go in one message. */
export type Reply = string | ToolCall | ToolCall[];

/** One vendor's way for a runtime to ask a model. */
export interface Protocol<Body = never> {
  /** Whether a POST to this path asks for the model's next step. */
  serves(path: string): boolean;
  parse(body: Body): Parsed;
  /** A stream of server-sent events. `id` is new for each reply. */
  respond(reply: Reply, id: string, body: Body): string;
}

/** What every reply claims to have used. */
export const USAGE = { input: 100, output: 10 };

export const dataEvents = (...events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

export const namedEvents = (...events: ({ type: string } & Record<string, unknown>)[]) =>
  events.map((event) => `event: ${event.type}\n${dataEvents(event)}`).join("");

/** Every text inside a JSON value. */
export function textIn(value: unknown): string {
  if (typeof value === "object" && value !== null) return Object.values(value).map(textIn).filter(Boolean).join("\n");
  return typeof value === "string" ? value : "";
}
