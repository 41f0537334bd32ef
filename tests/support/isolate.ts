// Runs before each test file, so that no test can reach the contributor's own home folder or runtime config.
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { cleanEnvironment } from "../../scripts/environment.mjs";

/** The tests that install packages need the contributor's registry, and are slow without npm's and pnpm's caches. */
function forInstalls(home) {
  const usual = {
    npm_config_userconfig: join(homedir(), ".npmrc"),
    npm_config_cache: join(homedir(), ".npm"),
    XDG_CACHE_HOME: join(homedir(), ".cache"),
    XDG_DATA_HOME: join(homedir(), ".local/share"),
  };
  const set = cleanEnvironment(home, [/^p?npm_/i, /_proxy$/i, /^SSL_CERT_/, /^XDG_(CACHE|DATA)_HOME$/]);
  const unset = Object.entries(usual).filter(([name]) => !set[name.toUpperCase()]);
  return { ...Object.fromEntries(unset), ...set };
}

const home = mkdtempSync(join(tmpdir(), "xcaf-home-"));
const env = process.env.XCAF_INSTALLS_PACKAGES ? forInstalls(home) : cleanEnvironment(home);
for (const name of Object.keys(process.env)) delete process.env[name];
Object.assign(process.env, env);

afterAll(() => rmSync(home, { recursive: true, force: true }));
