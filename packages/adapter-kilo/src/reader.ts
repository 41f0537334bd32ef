// What Kilo still reads from its earlier versions.
import * as read from "@xcaf/adapter-kit/read";
import { OLDER_FILES, olderDialect } from "./servers.js";

/** A workflow is a command with no header. */
const workflows = read.markdownFiles("command", /^\.kilo(?:code)?\/workflows\/([^/]+)\.md$/, (header) =>
  header ? undefined : { dialect: "opencode" },
);

const leaveOthers = (reading: read.Reading) => [
  ...reading.matching(/^\.kilo\/agent-manager\.json$/).flatMap(({ path }) => reading.leave(path, "Kilo writes it")),
  ...reading
    .matching(/^\.kilocode(modes|ignore)$/)
    .flatMap(({ path }) => reading.leave(path, "xcaf does not read this older format")),
];

export const paths = [".kilocoderules", ".kilocodemodes", ".kilocodeignore"];

export const parts = [
  (reading: read.Reading) =>
    read
      .contextAt(".kilocoderules")(reading)
      .map((draft) => ({ ...draft, name: "kilocoderules" })),
  workflows,
  ...OLDER_FILES.map((path) => read.servers(path, "mcpServers", olderDialect)),
  leaveOthers,
];
