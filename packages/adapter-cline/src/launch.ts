/** For each session that xcaf starts. */
export const OWN_PROCESS = {
  // Otherwise Cline starts a daemon, which outlives the session and does not get the variables of a later one.
  CLINE_SESSION_BACKEND_MODE: "local",
  // It goes on without a plugin that has not loaded in four seconds, as on a busy machine.
  CLINE_PLUGIN_IMPORT_TIMEOUT_MS: "60000",
};

type Env = Record<string, string | undefined>;

/** The user's folder. It is absolute, or from the home folder. */
export const userFolder = (env: Env): string => env.CLINE_DIR?.trim() || ".cline";

/** Likewise the folder with the user's login, settings and sessions. */
export const dataFolder = (env: Env): string => env.CLINE_DATA_DIR?.trim() || `${userFolder(env)}/data`;
