// Each path is from the output root, with `/`.

export const RELAY_FOLDER = ".xcaffold/relay";

export const SESSIONS_FOLDER = `${RELAY_FOLDER}/sessions`;

/** In a session's folder. */
export const SPAWN_LOG = "spawns.jsonl";

export const relayDataPath = (target: string): string => `${RELAY_FOLDER}/${target}.json`;
