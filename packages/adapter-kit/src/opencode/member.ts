import type { Load, Output, RenderInput } from "@xcaf/core";
import type { RunnerTool } from "@xcaf/runner/internal";
import type { ReaderPart } from "../read/reading.js";
import type { SharedFile } from "../render/files.js";
import type { McpDialect } from "../render/mcp.js";
import type { Rendering } from "../render/notes.js";

/** OpenCode, or a fork of it. The examples are OpenCode's own. */
export interface OpenCodeMember {
  /** The target's id: `opencode`. */
  id: string;
  /** Its name, for messages: `OpenCode`. */
  label: string;
  /** Its command: `opencode`. */
  bin: string;
  /** The variable that it sets in an agent's shell. Its other variables start with this and `_`: `OPENCODE`. */
  variable: string;
  /** Where a project has its agents, commands, skills and plugins: `.opencode`. */
  folder: string;
  /** The same for the user, by its name below `~/.config`: `opencode`. */
  userFolder: string;
  config: {
    /** The `$schema` that it adds to a file that has none. */
    schema: string;
    /** The file that xcaf writes for a project: `opencode.json`. The user's has the same name, in `userFolder`. */
    path: string;
    /** A file that it merges over that one, for personal sources: `.opencode/opencode.json`. */
    personal: string;
    /** All of a project's config files. Import takes the first that exists. */
    all: string[];
    /** Other runtimes' config files that it reads too. They are never imported as its own. */
    borrowed?: string[];
  };
  /** The instruction files, skills and borrowed files that it reads in a project. `<folder>/rules` is added. */
  loads: Load[];
  /** The same from the home folder. `AGENTS.md` in `userFolder` is added. */
  userLoads: Load[];
  /** What `xcaf probe` measured, as imported from `boundary.json`. */
  boundary: object;
  differences?: OpenCodeDifferences;
}

/** Where a fork does not act as OpenCode does. Each key may be left out. */
export interface OpenCodeDifferences {
  /** Earlier names of `folder`, which it still reads. They are imported, and nothing new is written there. */
  olderFolders?: string[];
  /** It loads `<folder>/rules/*.md` even if `instructions` does not list them. */
  findsRules?: boolean;
  /** In a linked git worktree it loads the main checkout's plugins too. */
  loadsMainCheckout?: boolean;
  /** It asks before most commands, so `dispatch --allow` has something to lift. OpenCode runs them unasked. */
  asksBeforeCommands?: boolean;
  /** Other runtimes' variables that it still sets in an agent's shell, such as `OPENCODE`. */
  alsoSets?: string[];
  /** A sentence on what it does with a setting of the wrong shape. OpenCode does not start. */
  onWrongSetting?: string;
  /** Its own further tools, as hooks and denials should see them. */
  tools?: Record<string, RunnerTool>;
  /** More variables for a run against a scripted model. */
  scriptedEnv?: Record<string, string>;
  /** More globs for `instructions`. */
  instructions?(input: RenderInput): string[];
  /** Writes the servers, in place of `serverClaims` with the same arguments. */
  servers?(rendering: Rendering, dialect: McpDialect, file: SharedFile & { key: string }): Output[];
  /** More parts of `render`. One may return nothing, and only make notes. */
  parts?: ((rendering: Rendering) => Output[])[];
  /** Loads more parts of the project's reader, with the globs of any files outside its folders. */
  reader?(): Promise<{ paths?: string[]; parts: ReaderPart[] }>;
}
