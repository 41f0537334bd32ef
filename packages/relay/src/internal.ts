// For the other @xcaf packages, which are released in step with this one. Not public: anything here may change.
// All of it is pure. Only the script, in `script/`, touches the disk.
export { isRelayable, updateForSubagent } from "./delivery/update.js";
export { parseRelayData, type RelayData, type Start } from "./format/data.js";
export { bareText, linesIn, markedBlocks } from "./format/marked-blocks.js";
export { RELAY_FOLDER, relayDataPath, SESSIONS_FOLDER, SPAWN_LOG } from "./format/paths.js";
export { type PayloadTest, RELAY_ROLES, type Relay, type RelayEvent } from "./format/relay.js";
export type { SpawnLogEntry } from "./format/spawn-log.js";
export { capacityOf, hookCount, messageChars } from "./install/capacity.js";
export { hookCommands, mentionsRelay } from "./install/commands.js";
export { RELAY_SCRIPT } from "./install/script.js";
export { serializeRelayData } from "./install/write-data.js";
