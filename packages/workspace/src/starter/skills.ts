import { manifestText } from "@xcaf/core/internal";

const source = (kind: string, name: string, keys: object, body: string) =>
  manifestText({ kind, version: "1.0", name, ...keys }, body.trim());

const XCAF = `
This project's agent config is compiled by xcaf. Change the \`.xcaf\` sources, never the generated files.

## Write a manifest

One resource is one file: \`xcaf/agents/<name>/agent.xcaf\`, \`xcaf/skills/<name>/skill.xcaf\`, \`xcaf/rules/<name>.xcaf\`,
\`xcaf/contexts/<name>.xcaf\`. It has a YAML header between two \`---\` lines, with \`kind\`, \`version: "1.0"\` and \`name\`,
and then its text. \`xcaf help --xcaf <kind>\` lists a kind's keys. Run \`xcaf validate\`, then \`xcaf apply -y\`.

If someone has edited a generated file, \`xcaf import -y\` brings the edit back. Do not use \`--force\` unless the user says so.

## Switch blueprints

A blueprint selects the resources for one stage of work. \`xcaf list --blueprint\` shows them.

1. Run \`xcaf apply --blueprint <name> -y\`, and read what it says reaches the next subagent.
2. Spawn a new subagent. One that is already running keeps what it had.
3. When the stage is over, switch to the next, or return to the base with \`xcaf apply -y\`.

Keep agents, servers, hooks and settings in the base blueprint, since a running session locks them. Let each stage
\`extends\` the base and add only \`contexts\` and \`rules\`. \`xcaf explain <agent>\` shows what a subagent will start with.
`;

const DELEGATION = `
A subagent has seen nothing of this conversation, and sends back one message.

## Decide

Delegate only for one of these reasons, and otherwise do the work yourself:

- \`context-economy\`: the work reads far more than its answer holds.
- \`parallel-work\`: the parts share no files and do not wait on each other.
- \`independent-view\`: the judge should not know how the work was reasoned.
- \`standing-speciality\`: an agent already has the prompt and the tools for it.

Do not delegate what takes a few steps, or needs the user's answers along the way.

## Write the brief

Write \`xcaf/briefs/<name>.xcaf\`. \`xcaf help --xcaf brief\` lists its keys.

- \`task\` is one objective, and \`done-when\` says when to stop.
- \`ground\` is all that you know and it does not: files by path, decisions with their reasons, what was already tried.
  Never point at this conversation.
- \`boundaries\` says what it may write, and \`budget\` how far it may go.
- \`returns\` gives the exact headings of the answer, and what to do when it is blocked.

## Hand it over

Run \`xcaf compose <name>\` and mend what it warns of. Give its output, unchanged, to your subagent tool. For work that
needs its own files or blueprint, run \`xcaf dispatch <name> --target <runtime> --worktree\`, and read \`xcaf runs show <id>\`.
Check the answer against the files before you rely on it.
`;

/** The sources that `init --upgrade` refreshes. */
export const STARTER_SKILLS: Record<string, string> = {
  "xcaf/skills/xcaf/skill.xcaf": source(
    "skill",
    "xcaf",
    {
      description:
        "Use before changing agents, skills, rules or instructions in this project, or to switch blueprints.",
    },
    XCAF,
  ),
  "xcaf/skills/delegation/skill.xcaf": source(
    "skill",
    "delegation",
    { description: "Use before handing work to a subagent, to decide whether to, and to write its brief." },
    DELEGATION,
  ),
  "xcaf/commands/delegate.xcaf": source(
    "command",
    "delegate",
    { description: "Decide whether to delegate a task, and write its brief." },
    "Load the `delegation` skill, and follow it for this task: $ARGUMENTS",
  ),
};
