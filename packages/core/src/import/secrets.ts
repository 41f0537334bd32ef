import { isRecord, mapValues } from "../util/collections.js";

const SECRET_NAME =
  /token|secret|passw(or)?d|api[-_]?key|access[-_]?key|private[-_]?key|authorization|credential|(^|_)(key|pat|dsn)$/i;
const SECRET_VALUE =
  /\b(sk-[\w-]{16}|gh[pousr]_\w{16}|github_pat_\w|glpat-\w|xox[a-z]-\w|AKIA[0-9A-Z]{12}|AIza[\w-]{20}|eyJ[\w-]{10,}\.\w)|:\/\/[^/\s:@]+:[^/\s@$]+@|[?&-](token|secret|password|api[-_]?key|key)=[^\s&$]{6}|\bBearer [\w.-]{8}/i;
const REFERENCE = /\$\{|\{env:|\{file:|^\$\w+$/;
/** Keys that name a variable, and do not hold its value. */
const NAMES_VARIABLES = /env[-_]?(vars?|http[-_]headers)$/i;

export const looksSecret = (text: string): boolean => SECRET_VALUE.test(text);

const isSecret = (text: string, name: string) =>
  looksSecret(text) ||
  (SECRET_NAME.test(name) && !REFERENCE.test(text) && !/^\d*$|^(true|false)$|^[.~]?\//i.test(text));

/** Replaces each literal secret in `value` with what `hide` returns for it. */
export function withoutSecrets(value: unknown, hide: (secret: string, name: string) => string, name = ""): unknown {
  if (NAMES_VARIABLES.test(name)) return value;
  if (isRecord(value)) return mapValues(value, (inner, key) => withoutSecrets(inner, hide, key));
  if (Array.isArray(value)) {
    // In a command line, the flag before a value names it.
    const nameOf = (index: number) =>
      /^--[\w-]+$/.test(`${value[index - 1]}`) && !/^-/.test(`${value[index]}`) ? value[index - 1] : "";
    return value.map((item, index) => withoutSecrets(item, hide, nameOf(index)));
  }
  return typeof value === "string" && isSecret(value, name) ? hide(value, name) : value;
}
