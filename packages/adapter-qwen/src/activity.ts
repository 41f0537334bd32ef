import { languageNames } from "@xcaf/adapter-kit";
import {
  type Activity,
  commandFailure,
  grantsFor,
  type Headless,
  runnerDenialIn,
  streamJson,
} from "@xcaf/adapter-kit/runtime";
import { settingsFile } from "./layout.js";
import { tools } from "./tools.js";

const REFUSED = /^Qwen Code requires permission to use|^This ".*" invocation was denied by permission rules/;
/** A headless session denies these to itself, with rules of these names, until they are granted. */
const UNTIL_GRANTED = ["run_shell_command", "monitor", "edit", "write_file"];
const FAILED_COMMAND = /^Output: ([\s\S]*)\nError: .*\nExit Code: ([1-9]\d*)$/m;

export const activity: Headless["activity"] = ({ config }) => {
  const denied: unknown[] = [Object(config(settingsFile.path).permissions).deny ?? []].flat();
  return streamJson.activity({
    toolOf: (name) => languageNames([name], tools)[0] ?? name,
    errorOf({ use, text }): Activity {
      const [, output, exitCode] = FAILED_COMMAND.exec(text) ?? [];
      if (exitCode) return commandFailure(use, Number(exitCode), output);
      if (runnerDenialIn(text)) return { kind: "denial", ...use, text };
      if (!REFUSED.test(text)) return { kind: "failure", ...use, text };
      const rule = /Matching deny rule: "(.*)"/.exec(text)?.[1];
      const lacksGrant = rule ? UNTIL_GRANTED.includes(rule) && !denied.includes(rule) : text.includes("declined");
      return { kind: "denial", ...use, text, ...(lacksGrant && { allow: grantsFor(use) }) };
    },
  });
};
