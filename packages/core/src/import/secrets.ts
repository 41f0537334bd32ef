// Finds secrets in config. Most have no known format, such as a password, so their labels count as much as their looks.

/** Where a secret stands in a text, with the name that labels it, if one does. */
export interface SecretSpan {
  start: number;
  end: number;
  label?: string;
}

/** Tokens that their issuers mark with a prefix. */
const KNOWN_FORMATS = [
  /sk-[\w-]{16,}/,
  /[spr]k_(?:live|test)_\w{12,}/,
  /(?:gh[pousr]|github_pat|npm|hf|whsec|sbp|shpat|ntn|lin_api|dop_v1|sntry[su]|gsk|figd)_[A-Za-z0-9][\w-]{15,}/,
  /(?:glpat|xox[a-z]|xapp|pplx|tvly|ctx7sk)-[\w-]{10,}/,
  /(?:AKIA|ASIA)[0-9A-Z]{12,}/,
  /AIza[\w-]{20,}/,
  /(?:ya29|SG)\.[\w.-]{20,}/,
  /(?:pypi-Ag|ATATT)[\w=-]{20,}/,
  /eyJ[\w-]{10,}\.[\w-]+\.?[\w-]*/,
];
const KNOWN_FORMAT = new RegExp(`(?<![\\w-])(?<value>${KNOWN_FORMATS.map(({ source }) => source).join("|")})`, "dg");
const PRIVATE_KEY = /(?<value>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]+-----END [A-Z ]{0,20}PRIVATE KEY-----)/dg;

/** Places where only a credential goes. */
const KNOWN_PLACES = [
  /:\/\/[^/\s:@]{0,200}:(?<value>[^/\s]{1,200})@/dg,
  /:\/\/(?<value>[\w-]{20,200})@/dg,
  /\b(?:Bearer|Basic) (?=[\w.~+/=-]*[\d_=.-]|\w{16})(?<value>[\w.~+/=-]{8,})/dgi,
  /\bcurl\b[^|;&\n]{0,500}? (?:-u|--user)[ =]["']?[^\s:"']{1,100}:(?<value>[^\s"')]+)/dg,
  /\bmysql\w*\b[^|;&\n]{0,500}? -p(?<value>[^\s"')]{4,})/dg,
  /(?:hooks\.slack\.com\/\w+|discord(?:app)?\.com\/api\/webhooks)\/(?<value>[\w/-]{16,})/dg,
];

const VALUE = /(?:(?<=")[^"\n]{4,4000}(?=")|(?<=')[^'\n]{4,4000}(?=')|[^\s"'&;,)]{4,4000})/.source;
const SCHEME = /(?:(?:Bearer|Basic|Token) )?/.source;
/** `NAME=value`, `Name: value` and `"name": "value"`, and then `--name value`. */
const LABELLED = [
  new RegExp(`(?<![\\w-])(?=(?<label>[\\w-]{2,60})["']?(?:=|: ?)["']?${SCHEME}(?<value>${VALUE}))`, "dgi"),
  new RegExp(`(?<![\\w-])(?=--(?<label>[\\w-]{2,60}) ["']?(?!-)${SCHEME}(?<value>${VALUE}))`, "dgi"),
];
const RANDOM_RUN = /(?<![\w+-])(?<value>[\w+-]{20,}={0,2})/dg;

const SURE_NAME =
  /(token|secret|passw(or)?d|passphrase|apikey|credentials?|(^|_)(pass|pwd|pat|dsn|authorization|cookie)|(api|access|private|secret|license)_key)(_(value|\d+|prod|dev|test))?$/;
/** These also name things that are no secret, such as a key binding. */
const LIKELY_NAME =
  /(^|_)(key|auth|sig|signature)$|(^|_)(token|secret|password)_(?!.*(file|path|dir|url|uri|endpoint|name|id|type|env|var|limit|budget)$)/;
/** Keys that name a variable, and do not hold its value. */
const NAMES_VARIABLES = /env[-_]?(vars?|http[-_]headers)$/i;
const NO_LITERAL =
  /\$\{|\$\(|\{env:|\{file:|\{\{|^\$\w+|^%\w+%$|^[.~]{0,2}\/|^<.*>$|^[*:.x-]+$|:?\*$|^(true|false|null|none)$|^your[-_ ]|^(op|https?):\/\//i;

const inWords = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase();

/** Letters and digits, mixed as no word or version is. */
const looksRandom = (value: string) =>
  value.split(/[-_]/).some((part) => part.length >= 12 && /\d/.test(part) && /[A-Za-z]/.test(part)) ||
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);

function isLabelledSecret(label: string, value: string): boolean {
  const name = inWords(label);
  if (NO_LITERAL.test(value) || value === "" || value === label) return false;
  if (/^\d+$/.test(value)) return /pass|pwd/.test(name) && SURE_NAME.test(name) && value.length >= 4;
  return (
    SURE_NAME.test(name) ||
    (LIKELY_NAME.test(name) && (looksRandom(value) || (/^[A-Z_\d]+$/.test(label) && value.length >= 8)))
  );
}

function spansOf(
  text: string,
  pattern: RegExp,
  accepts = (value: string, _label: string) => !NO_LITERAL.test(value),
): SecretSpan[] {
  return [...text.matchAll(pattern)].flatMap(({ groups: { value = "", label } = {}, indices }) => {
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    return accepts(value, label ?? "") ? [{ start, end, label }] : [];
  });
}

/** In order. Of two that overlap, the one that starts first counts, and then the longer. */
export function withoutOverlaps(spans: SecretSpan[]): SecretSpan[] {
  const kept: SecretSpan[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  return kept;
}

/** The secrets in prose or a script, where a label such as `token:` proves nothing. */
export const secretsInProse = (text: string): SecretSpan[] =>
  [KNOWN_FORMAT, PRIVATE_KEY, ...KNOWN_PLACES]
    .flatMap((pattern) => spansOf(text, pattern))
    .concat(
      LABELLED.flatMap((pattern) =>
        spansOf(text, pattern, (value, label) => isLabelledSecret(label, value) && looksRandom(value)),
      ),
    );

/**
 * The secrets in a value of config, whose key or flag is `name`. If `isPrivate`, because git ignores its file, any
 * random-looking word counts too. Elsewhere such a word is more likely a digest.
 */
export function secretsInValue(text: string, name: string, isPrivate: boolean): SecretSpan[] {
  if (NAMES_VARIABLES.test(name)) return [];
  const start = new RegExp(`^${SCHEME}`, "i").exec(text)?.[0].length ?? 0;
  if (isLabelledSecret(name, text.slice(start))) return [{ start, end: text.length, label: name }];
  return [
    ...LABELLED.flatMap((pattern) => spansOf(text, pattern, (value, label) => isLabelledSecret(label, value))),
    ...secretsInProse(text),
    ...(isPrivate ? spansOf(text, RANDOM_RUN, looksRandom) : []),
  ];
}

export const looksSecret = (text: string): boolean => secretsInProse(text).length > 0;
