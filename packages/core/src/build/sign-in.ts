import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Resources } from "../project/resources.js";
import type { McpServer } from "../selection/types.js";

/** Keys through which runtimes give a server its credentials. */
const SIGN_IN_KEY = /^o?auth$|^oidc$|^env_?file$|headers_?helper$/i;
const OAUTH_KEY = /^o?auth$/;

const signInKeys = (native: Record<string, unknown>) =>
  Object.keys(native).filter((key) => SIGN_IN_KEY.test(key) && native[key]);

/** `native` is for one target, so a server that signs in through it starts on the others with no credentials. */
export function* checkSignIn(servers: McpServer[], { byKind }: Resources, runtime: string): Generator<Diagnostic> {
  for (const { name, native, oauth, origin, quiet, disabled } of servers) {
    if (quiet || disabled || signInKeys(native).length > 0) continue;
    const keys = Object.entries(byKind.mcp.get(name)?.native ?? {}).flatMap(([target, theirs]) =>
      signInKeys(theirs)
        .filter((key) => !(oauth && OAUTH_KEY.test(key)))
        .map((key) => `native.${target}.${key}`),
    );
    if (keys.length > 0) yield buildProblems.SIGN_IN_NOT_CARRIED(origin.at(["native"]), name, keys, runtime);
  }
}
