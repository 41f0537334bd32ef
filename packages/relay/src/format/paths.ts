// Each path is from the output root, with `/`.

export const RELAY_FOLDER = ".xcaffold/relay";

export const SESSIONS_FOLDER = `${RELAY_FOLDER}/sessions`;

/** What `xcaf use` has chosen outside any session. */
export const DEFAULT_CHOICE = `${RELAY_FOLDER}/default-choice.json`;

/** `hexDigest` is SHA-256. A runtime's session id could hold `/` or `..`, so only its hash goes in the path. */
export const sessionFolder = (target: string, id: string, hexDigest: (text: string) => string): string =>
  `${SESSIONS_FOLDER}/${target}-${hexDigest(id).slice(0, 32)}`;

// These are in a session's folder.
export const SPAWN_LOG = "spawns.jsonl";
export const SESSION_RECORD = "session.json";
export const SESSION_CHOICE = "choice.json";

export const relayDataPath = (target: string): string => `${RELAY_FOLDER}/${target}.json`;

export const blueprintTextsPath = (target: string): string => `${RELAY_FOLDER}/${target}.blueprints.json`;
