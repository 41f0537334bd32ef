import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { claimEdits, freeEdits, orderEdits } from "./shared-cases.js";

// Each digest is of what commit 38a1a0b gives, which parses the whole text anew for each edit. To find a case that
// differs, run shared-cases.ts there too.
test.each(
  [
    ["jsonc", freeEdits, 400, "dc18d063bc86e079"],
    ["json-escaped", freeEdits, 400, "4941ec0ebb80e92c"],
    ["toml", freeEdits, 400, "79dc6ce28ef581fe"],
    ["jsonc", claimEdits, 60, "9d4d63fa87c785ff"],
    ["toml", claimEdits, 60, "142003af559e2d21"],
    ["jsonc", orderEdits, 200, "26cb168f21800fd2"],
    ["toml", orderEdits, 200, "a98af0c3ce2e9e18"],
  ].map(([format, edits, count, digest]) => ({ format, name: edits.name, edits, count, digest })),
)("$name in $format write the bytes that they always have", ({ format, edits, count, digest }) => {
  const results = Array.from({ length: count }, (_, seed) => edits(format, seed));
  expect(results.filter((steps) => steps.includes("refused")).length).toBeLessThan(count / 5);
  expect(hash("sha256", JSON.stringify(results)).slice(0, 16)).toBe(digest);
});
