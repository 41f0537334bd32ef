// The environment for tests and the demo. It is a list of what may pass, since any adapter can name a
// variable, such as CODEX_HOME, that would lead `--global` to a contributor's real config.
const PASSED_ON = [
  /^(PATH|TMPDIR|TEMP|TMP|LANG|TERM|NO_COLOR|CI)$/i,
  // Windows starts no program without these.
  /^(COMSPEC|PATHEXT|SYSTEMROOT|WINDIR|PROGRAMFILES)$/i,
  /^(NODE_|VITEST)/,
  // The tests' own settings. XCAF_LAUNCH belongs to a session.
  /^XCAF_(?!LAUNCH$)/,
];

/** This process's harmless variables, with `home` as the home folder. `more` has patterns for further names. */
export function cleanEnvironment(home, more = []) {
  const isPassedOn = (name) => [...PASSED_ON, ...more].some((pattern) => pattern.test(name));
  const passedOn = Object.entries(process.env).filter(([name]) => isPassedOn(name));
  return { ...Object.fromEntries(passedOn), HOME: home, USERPROFILE: home };
}
