import { manifestText } from "@xcaf/core/internal";

const source = (kind: string, name: string, keys: object, body: string) =>
  manifestText({ kind, version: "1.0", name, ...keys }, body.trim());

const XCAF = `
This project's agent config is compiled by xcaf. Change the \`.xcaf\` sources, never the generated files.

## Find a file's source

Instruction files, and the agents, skills, rules and settings in a runtime's own folder, are generated and carry no notice of
it. Before you edit one, run \`xcaf explain <path>\`. It names the sources to edit, or says that the file is not xcaf's.

## Write a manifest

One resource is one file: \`xcaf/agents/<name>/agent.xcaf\`, \`xcaf/skills/<name>/skill.xcaf\`, \`xcaf/rules/<name>.xcaf\`,
\`xcaf/contexts/<name>.xcaf\`. It has a YAML header between two \`---\` lines, with \`kind\`, \`version: "1.0"\` and \`name\`,
and then its text. \`xcaf help --xcaf <kind>\` lists a kind's keys. Run \`xcaf validate\`, then \`xcaf apply -y\`.

If someone has edited a generated file, \`xcaf import -y\` brings the edit back. Do not use \`--force\` unless the user says so.

## Give a subagent a blueprint

A blueprint selects the instructions for one stage of work. \`xcaf use\`, with no name, lists them with their descriptions.

- **One subagent.** Make \`[blueprint: <name>]\` the first line of its prompt. If your spawn tool takes a \`task_name\`, as in
  Codex, end that in \`__bp_<name>\` too, with \`_\` for \`-\`. No one else gets it, and there is nothing to undo.
- **This session.** \`xcaf use <name>\` gives it to you and to each new subagent. With \`--subagents\` you keep your own
  instructions. \`xcaf use --reset\` ends it.

Both carry contexts and rules, and change no file that git sees. A subagent that is already running keeps what it had. If a
spawn is refused, or a subagent reports that it got no blueprint, do what the message says and spawn it again.

Do not run \`xcaf apply --blueprint\` unless the user asks: it rewrites the files of every session in this checkout. A
blueprint's own agents, skills and servers need a new session, which the user starts with \`xcaf start\`.

To write a blueprint, let it \`extends\` the base and add \`contexts\` and \`rules\`, then run \`xcaf use\` with no name.
\`xcaf explain <agent> --blueprint <name> --scope spawn\` shows what a subagent will start with.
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

Run \`xcaf compose <name>\` and mend what it warns of. Give its output, unchanged, to your subagent tool. For a task that
will not come again, skip the file: \`xcaf compose --help\` lists its keys as flags.

For work that needs its own files or blueprint, run \`xcaf dispatch <name>... --worktree\`. A brief with \`needs: [other]\`
runs after that one, and starts with its files. Read \`xcaf runs show <id>\` and \`xcaf runs diff <id>\`. If the user wants
the work, \`xcaf runs merge <id>\` commits it to this branch.

Check the answer against the files before you rely on it.
`;

/** The sources that `init --upgrade` refreshes. */
export const starterSkills = (): Record<string, string> => ({
  "xcaf/skills/xcaf/skill.xcaf": source(
    "skill",
    "xcaf",
    {
      description:
        "Use before editing this project's instruction files, agents, skills, rules or settings, which are generated from sources, or to give a subagent or this session a blueprint.",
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
    "Load the `delegation` skill, and follow it for the task that the user has named.",
  ),
});
