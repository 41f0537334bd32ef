import { grantsFor, type Headless, leavesFolder, streamJson, type ToolUse } from "@xcaf/adapter-kit/runtime";

interface Event {
  subtype?: string;
  tool_use_id?: string;
  decision_reason_type?: string;
  tool_result_meta?: { id: string; refused_by?: string; permission_decision?: { decision: string } }[];
}

/** Reasons to ask for approval that outrank a grant: an `ask` rule, a hook, and a file that Claude Code protects. */
const ASKS_ANYWAY = ["rule", "hook", "safetyCheck"];
/** For versions that do not mark a refusal. A command's own output starts with its exit code. */
const NEEDS_APPROVAL = /^(?!Exit code).*(haven't granted it yet|(needs|requires?) approval)/;
const NOT_OFFERED = /^Error: No such tool available: .* is disabled/;

/** A grant by a program's name covers neither a path outside the folder, nor `mv` or `cp` with a flag. */
function needsWholeShell({ tool, subject = "" }: ToolUse, folder: string): boolean {
  const words = subject.replaceAll(folder, ".").split(/[\s'"=]+/);
  return tool === "Bash" && (/\b(mv|cp)\b[^;&|]* -/.test(subject) || words.some((word) => leavesFolder(folder, word)));
}

export const activity: Headless["activity"] = ({ folder }) => {
  const whyAsked = new Map<string | undefined, string | undefined>();
  const stream = streamJson.activity({
    errorOf({ id, use, text }, event) {
      const meta = (event as Event).tool_result_meta?.find((each) => each.id === id);
      if (meta?.refused_by || NOT_OFFERED.test(text) || ASKS_ANYWAY.includes(whyAsked.get(id) ?? ""))
        return { kind: "denial", ...use, text };
      const isRefused = meta ? meta.permission_decision?.decision === "reject" : NEEDS_APPROVAL.test(text);
      if (!isRefused) return { kind: "failure", ...use, text };
      return { kind: "denial", ...use, text, allow: needsWholeShell(use, folder) ? ["Bash"] : grantsFor(use) };
    },
  });
  return {
    read(line) {
      const event = line as Event;
      if (event.subtype === "permission_denied") whyAsked.set(event.tool_use_id, event.decision_reason_type);
      return stream.read(line);
    },
  };
};
