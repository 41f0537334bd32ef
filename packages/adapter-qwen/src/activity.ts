import { languageNames } from "@xcaf/adapter-kit";
import { grantsFor, type Headless, runnerDenialIn, streamJson } from "@xcaf/adapter-kit/runtime";
import { tools } from "./tools.js";

const NEEDS_APPROVAL = /requires permission to use|requires user approval/;
const BY_RULE = /Matching deny rule|denied by permission rules/;

export const activity: Headless["activity"] = () =>
  streamJson.activity({
    toolOf: (name) => languageNames([name], tools)[0] ?? name,
    errorOf({ use, text }) {
      if (BY_RULE.test(text) || runnerDenialIn(text)) return { kind: "denial", ...use, text };
      if (NEEDS_APPROVAL.test(text)) return { kind: "denial", ...use, text, allow: grantsFor(use) };
      return { kind: "failure", ...use, text };
    },
  });
