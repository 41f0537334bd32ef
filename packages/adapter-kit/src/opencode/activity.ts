import type { Activity, Headless, ToolUse } from "@xcaf/core";
import { commandFailure, grantsFor, runnerDenialIn, subjectOf } from "../runtime/activity.js";
import { configPathsOf } from "./layout.js";
import type { OpenCodeMember } from "./member.js";
import { protocolOf } from "./runner.js";
import { mcpTool } from "./tools.js";

interface State {
  input?: { tool?: string; error?: string };
  output?: string;
  error?: string;
  metadata?: { exit?: number | null };
}

interface Event {
  type: string;
  part?: { text?: string; tool?: string; state?: State };
  error?: RunError;
}

export type RunError = string | { name: string; data?: { message?: string } };

/** A fork may end a run in which it refused a call with this error, and with exit code 1. */
export const isAboutRefusal = (error?: RunError) =>
  typeof error === "string" && error.startsWith("run ended with an auto-rejected");

export const textOfError = (error?: RunError) =>
  typeof error === "string" ? error : (error?.data?.message ?? error?.name);

const UNAPPROVED = "The user rejected permission";

/** OpenCode's words for a refusal speak of a user, and list its rules. */
const REFUSALS = {
  [UNAPPROVED]: "It needs an approval, and no one can give it.",
  "The user has specified a rule": "A rule denies it.",
};

function endOf(use: ToolUse, { error, output, metadata }: State, { differences }: OpenCodeMember): Activity[] {
  if (metadata?.exit) return [commandFailure(use, metadata.exit, output)];
  if (!error) return [];
  const [, refusal] = Object.entries(REFUSALS).find(([start]) => error.startsWith(start)) ?? [];
  const isRefused = refusal || runnerDenialIn(error);
  const isLiftable = differences?.asksBeforeCommands && use.tool === "Bash" && error.startsWith(UNAPPROVED);
  const lifting = isLiftable && { allow: grantsFor(use) };
  return [
    isRefused
      ? { kind: "denial", ...use, text: refusal ?? error, ...lifting }
      : { kind: "failure", ...use, text: error },
  ];
}

export const activityOf =
  (member: OpenCodeMember): Headless["activity"] =>
  ({ config }) => {
    const protocol = protocolOf(member);
    const servers = configPathsOf(member).flatMap((path) => Object.keys(Object(config(path).mcp)));

    function nameOf(own: string): string | undefined {
      if (Object.hasOwn(protocol.tools, own)) return [protocol.tools[own]?.name].flat()[0];
      const server = servers.find((name) => own.startsWith(mcpTool(name, "")));
      return server && `mcp__${server}__${own.slice(mcpTool(server, "").length)}`;
    }

    /** A call of a tool that is not offered, or with the wrong input, is shown as one of the tool `invalid`. */
    function invalidCall({ tool: own = "", error = "" }: NonNullable<State["input"]>): Activity[] {
      const tool = nameOf(own);
      const use = { tool: tool ?? own };
      const ending: Activity =
        tool && error.includes("unavailable tool")
          ? { kind: "denial", ...use, text: "The tool is not offered in this run." }
          : { kind: "failure", ...use, text: error };
      return [{ kind: "call", ...use }, ending];
    }

    return {
      read(line) {
        const { type, part: { text = "", tool = "", state = {} } = {}, error } = line as Event;
        if (type === "text") return [{ kind: "message", text }];
        if (type === "error") return isAboutRefusal(error) ? [] : [{ kind: "failure", text: textOfError(error) ?? "" }];
        if (type !== "tool_use") return [];
        if (tool === "invalid") return invalidCall(state.input ?? {});
        // A call is printed once, when it has ended.
        const use = { tool: nameOf(tool) ?? tool, subject: subjectOf(state.input) };
        return [{ kind: "call", ...use }, ...endOf(use, state, member)];
      },
    };
  };
