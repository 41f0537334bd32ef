// npm runs this when it installs the repository from git. It builds the CLI's bundle, and no library.
import { execSync } from "node:child_process";

const isFromGit = process.env._PACOTE_NO_PREPARE_;
if (isFromGit && process.env.npm_config_global === "true" && process.env.npm_config_install_links !== "true") {
  console.error("Add --install-links: without it, npm links xcaf to a temporary clone and then deletes the clone.");
  process.exit(1);
}

// pnpm runs it too, after each install, including the one below.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // npm's own settings, such as --global, are not meant for these.
  const { npm_config_user_agent: _agent, npm_config_global: _global, npm_config_prefix: _prefix, ...env } = process.env;
  for (const command of [
    // With --global, npm has installed no devDependency, and so no pnpm.
    'npm run -s setup -- --config.confirm-modules-purge=false --filter . --filter "@xcaf/cli..."',
    "pnpm --filter @xcaf/relay --filter @xcaf/runner script",
    "pnpm --filter @xcaf/cli build",
  ])
    execSync(command, { env, stdio: ["ignore", 2, 2] });
}
