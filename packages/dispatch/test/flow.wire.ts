import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { repository, withRuntime } from "../../../tests/support/runtimes.js";

test("the example's flow plans, builds and reviews", () =>
  withRuntime("claude", {}, async ({ stage, site }) => {
    for (const name of ["project.xcaf", "xcaf", "flow.sh"])
      cpSync(`${repository}/examples/two-layer/${name}`, site.at(name), { recursive: true });
    site.git("add", "--all");
    site.git("commit", "--quiet", "--message=Start");
    const prompts = [];
    stage.model.stranger = ({ text, prompts: said, result }) => {
      if (!result) prompts.push(said);
      if (said.includes("Plan this feature")) return "## Steps\nAdd the route.\n## Risks\nNone.";
      if (said.includes("Review the change below")) return '{"verdict": "accept", "faults": []}';
      const file_path = `${/working directory: (\S+)/i.exec(text)[1]}/src/server/route.js`;
      return result
        ? "## Changed\nThe route.\n## Tests\nThey pass."
        : { name: "Write", input: { file_path, content: "serve();\n" } };
    };
    const { stdout } = await promisify(execFile)("./flow.sh", ["claude", "A health check."], {
      cwd: site.project,
      env: stage.prepare().env,
    });
    expect(prompts).toEqual(
      ["A health check.", "Add the route.", "+serve();"].map((text) => expect.stringContaining(text)),
    );
    await promisify(execFile)("sh", ["-c", stdout.split(": ")[1]], { cwd: site.project, env: site.env });
    expect(site.read("src/server/route.js")).toBe("serve();\n");
  }));
