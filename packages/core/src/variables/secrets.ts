// A secret is a variable in `xcaf/project.vars.local` whose name starts with `secret-`. Import makes them.
import { isYamlMap, textIn } from "../manifest/untyped.js";
import type { KeyPath } from "../model/kinds.js";
import { getOwn } from "../util/collections.js";
import type { Variables } from "./vars-file.js";

export const SECRETS_FILE = "xcaf/project.vars.local";

export interface SecretVariable {
  variable: string;
  value: string;
}

export const isSecretName = (name: string): boolean => name.startsWith("secret-");

export const secretsAmong = (local: Variables): SecretVariable[] =>
  [...local].flatMap(([variable, written]) => {
    const value = textIn(written);
    return isSecretName(variable) && value && !value.startsWith("${") ? [{ variable, value }] : [];
  });

/**
 * The environment variable that stands in for a secret at `path` of a server. For a whole `env` value that is its own
 * key, since some runtimes can only pass a variable on under its own name, unless another secret has that key too.
 */
export function environmentNameFor(
  variable: string,
  path: KeyPath | undefined,
  servers: Iterable<Record<string, unknown>>,
): string {
  const key = /^env(ironment)?$/.test(`${path?.at(-2)}`) ? `${path?.at(-1)}` : "";
  const isRival = ({ env }: Record<string, unknown>) => {
    const other = isYamlMap(env) ? textIn(getOwn(env, key)) : undefined;
    return other?.startsWith("${var.secret-") && other !== `\${var.${variable}}`;
  };
  if (/^[A-Za-z_]\w*$/.test(key) && ![...servers].some(isRival)) return key;
  return variable
    .replace(/^secret-(?=[a-z])/i, "")
    .replaceAll("-", "_")
    .toUpperCase();
}
