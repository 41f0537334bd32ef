import type { HomeVariable, Layout, Load, Output, Rendering } from "@xcaf/adapter-kit";

/** Of these, Pi reads the first that a folder has. */
export const CONTEXT_FILES = ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"];

const contextLoads = (prefix: string): Load[] =>
  CONTEXT_FILES.map((name, index) => ({ path: prefix + name, unless: CONTEXT_FILES.slice(0, index) }));

const skillsIn = (folder: string): Load => ({ path: `{${folder},.agents}/skills/**/SKILL.md`, once: "name" });
const allIn = (file: string) => ({ context: file, rule: file });

const APPENDED = ".pi/APPEND_SYSTEM.md";

export const layout: Layout = {
  folder: ".pi",
  loads: [
    ...contextLoads(""),
    ...contextLoads("{dir}/").map((load) => ({ ...load, fromInside: true })),
    { path: APPENDED },
    skillsIn(".pi"),
  ],
  // The appended file needs a trusted project, and hides the user's own file of that name.
  places: [allIn("AGENTS.md"), allIn("AGENTS.override.md"), { context: "AGENTS.md", rule: APPENDED }],
  sparePlaces: [allIn(APPENDED)],
  personal: { places: [allIn("AGENTS.override.md")] },
};

const USER_FOLDER = ".pi/agent";

export const globalLayout: Layout = {
  folder: USER_FOLDER,
  loads: [...contextLoads(`${USER_FOLDER}/`), { path: `${USER_FOLDER}/APPEND_SYSTEM.md` }, skillsIn(USER_FOLDER)],
  places: [allIn(`${USER_FOLDER}/AGENTS.md`)],
};

/** `~/.agents/skills` stays where it is. */
export const homeVariables: HomeVariable[] = [{ name: "PI_CODING_AGENT_DIR", moves: { [USER_FOLDER]: "." } }];

export const TRUST =
  "Pi skips .pi/ and .agents/skills, and so every hook and deny rule, until you trust the project with /trust or pass --approve. " +
  "A session that starts in a subfolder skips .pi/ too.";

/** All of a project's outputs but its context files need trust. */
export const withTrustNote = (part: (rendering: Rendering) => Output[]) => (rendering: Rendering) =>
  part(rendering).map((output) => (rendering.input.scope === "project" ? { ...output, needs: TRUST } : output));
