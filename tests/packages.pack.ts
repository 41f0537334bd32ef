// Releases a copy of the checkout to a registry on loopback, and uses the packages as a stranger would.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import * as realFs from "node:fs";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { head, projectOn, xcaf } from "./support/cli.js";
import { hookFile, pluginFiles } from "./support/git-packs.js";
import { packages, read, repository } from "./support/packages.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "xcaf-packages-")));
const checkout = join(folder, "checkout");
const bins = ["node_modules/.bin", "tests/node_modules/.bin"].map((path) => join(repository, path));
const env = {
  ...process.env,
  PATH: [...bins, process.env.PATH].join(delimiter),
  XCAFFOLD_HOME: join(folder, "xcaffold"),
  npm_config_audit: "false",
  npm_config_fund: "false",
};
let registry: ReturnType<typeof spawn>;
let npmrc = "";

const run = (cwd, command) =>
  new Promise<string>((done, fail) =>
    exec(command, { cwd, env, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      error ? fail(new Error(`${command}\n${stdout}${stderr}`)) : done(stdout),
    ),
  );

async function startRegistry() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const host = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const open = { access: "$all", publish: "$all" };
  const config = { storage: "storage", uplinks: {}, packages: { "@xcaf/*": open }, max_body_size: "50mb" };
  writeFileSync(join(folder, "verdaccio.yaml"), JSON.stringify(config));
  const bin = join(repository, "tests/node_modules/verdaccio/bin/verdaccio");
  registry = spawn(process.execPath, [bin, "--config=verdaccio.yaml", `--listen=${host}`], {
    cwd: folder,
    stdio: "ignore",
  });
  await vi.waitFor(() => fetch(`http://${host}/-/ping`), { timeout: 60_000, interval: 200 });
  // Only this scope goes there. Other packages come from the usual registry.
  npmrc = `@xcaf:registry=http://${host}/\n//${host}/:_authToken=none\n`;
  return `http://${host}/`;
}

beforeAll(async () => {
  const url = await startRegistry();
  const files = (await run(repository, "git ls-files -z --cached --others --exclude-standard")).split("\0");
  const copy = (path) =>
    existsSync(join(repository, path)) && cpSync(join(repository, path), join(checkout, path), { recursive: true });
  for (const path of files.filter(Boolean)) copy(path);
  await run(
    checkout,
    "git init -q -b main && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm copy",
  );
  // Only the CLI's build holds a version.
  for (const path of [
    ...packages.map((each) => `${each.folder}/dist`),
    "packages/relay/generated",
    "packages/runner/generated",
  ])
    copy(path);
  await run(
    checkout,
    "pnpm install --frozen-lockfile --prefer-offline && changeset version && pnpm --filter @xcaf/cli build",
  );
  writeFileSync(join(checkout, ".npmrc"), `registry=${url}\n${npmrc}`);

  await run(checkout, `npm_config_registry=${url} changeset publish --no-git-tag`);
});

afterAll(() => {
  registry?.kill();
  rmSync(folder, { recursive: true, force: true });
});

async function projectWith(name, specifiers) {
  const root = join(folder, `my ${name}`);
  mkdirSync(root);
  writeFileSync(join(root, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(join(root, ".npmrc"), npmrc);
  await run(root, `npm install ${specifiers}`);
  for (const source of ["project.xcaf", "xcaf"])
    cpSync(join(repository, "examples/two-layer", source), join(root, source), { recursive: true });
  return {
    root,
    xcaf: (line) => run(root, `npx --no -- xcaf ${line}`),
    read: (path) => readFileSync(join(root, path), "utf8"),
  };
}

async function runExample({ xcaf, read: output }) {
  await xcaf("apply");
  await xcaf("apply --blueprint plan");
  const planning = output("CLAUDE.md");
  expect(await xcaf("apply --blueprint review")).toContain("with the next subagent: context (by relay)");
  expect(output("CLAUDE.md")).not.toBe(planning);
  expect(await xcaf("explain reviewer")).toContain("review-context");
}

test.concurrent("the repository installs from git", async () => {
  await runExample(await projectWith("git", `git+${pathToFileURL(checkout)}`));
});

test.concurrent("@xcaf/cli runs the example, and builds and uses a new adapter", async () => {
  const project = await projectWith("cli", "@xcaf/cli");
  const { version } = JSON.parse(project.read("node_modules/@xcaf/cli/package.json"));
  expect([version, await project.xcaf("--version")]).toEqual([
    expect.not.stringMatching("0.0.0"),
    `xcaf version ${version}\n`,
  ]);
  await runExample(project);

  await project.xcaf("adapter new acme");
  const adapter = join(project.root, "xcaf-adapter-acme");
  writeFileSync(join(adapter, ".npmrc"), npmrc);
  expect(await run(adapter, "npm install && npm test")).toMatch(/pass [1-9]\d+\n. fail 0/);
  await run(project.root, "npm install ./xcaf-adapter-acme");
  await project.xcaf("apply --target acme --blueprint review");
  expect(project.read(".acme/instructions.md")).toBe(project.read("CLAUDE.md"));
});

test.concurrent("the libraries work as docs/library.md shows", async () => {
  const [onDisk, pure] = [...read("docs/library.md").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  const project = await projectWith("library", "@xcaf/core @xcaf/adapter-cursor");
  const node = (code) => {
    writeFileSync(join(project.root, "use.js"), code);
    return run(project.root, "node use.js");
  };
  expect(await node(pure)).toBe("[ '.cursor/rules/brief.mdc' ]\n");

  const others = packages.filter(({ exports }) => exports?.["."]).map(({ name }) => name);
  await run(project.root, `npm install ${others.join(" ")}`);
  await node(onDisk + others.map((name) => `import "${name}";`).join("\n"));
  expect(project.read(".claude/rules/review-rules.md")).toMatch(/\w/);
});

test.concurrent.each(packages)(
  "$name has a README and a licence, and passes publint and attw",
  async ({ name, exports }) => {
    const [{ filename, files }] = JSON.parse(
      await run(checkout, `npm pack ${name}@latest --json --pack-destination ..`),
    );
    const paths = files.map(({ path }) => path);
    expect(paths).toEqual(expect.arrayContaining(["README.md", "LICENSE"]));
    expect(paths.filter((path) => /^(src|test)\/|\.cache$/.test(path))).toEqual([]);
    await run(folder, `publint --strict ${filename}`);
    if (exports) await run(folder, `attw --profile esm-only ${filename}`);
  },
);

test.concurrent("an npm pack works under npm and pnpm with one consent, which a new version ends", async () => {
  const source = projectOn(realFs, join(folder, "pack"), { ...pluginFiles("tools"), ".npmrc": npmrc });
  chmodSync(source.at("check.sh"), 0o755);
  async function publish(version) {
    // This `exports` hides every file from Node's own resolution.
    source.write({ "package.json": JSON.stringify({ name: "@xcaf/test-pack", version, exports: {} }) });
    await run(source.root, "npm publish");
  }
  await publish("1.0.0");
  const [first, second] = ["npm", "pnpm"].map((manager) => {
    const project = projectOn(realFs, join(folder, `with ${manager}`), {
      "package.json": '{ "private": true }',
      ".npmrc": npmrc,
      "project.xcaf": head("project", "p", "targets: [claude]"),
    });
    return { ...project, install: (version) => run(project.root, `${manager} add -D @xcaf/test-pack@${version}`) };
  });
  for (const project of [first, second]) await project.install("1.0.0");
  const [{ digest }] = JSON.parse((await xcaf(first, "pack add npm:@xcaf/test-pack --json")).stdout).packs;
  await xcaf(first, `pack allow test-pack --digest ${digest}`);
  second.write({ "project.xcaf": first.read("project.xcaf") });
  for (const project of [first, second]) {
    expect(await xcaf(project, "apply")).toMatchObject({ code: 0, stderr: "" });
    expect(project.read(".claude/skills/tools/SKILL.md")).toContain("About tools.");
    expect(await run(project.root, ".xcaf-packs/test-pack/check.sh")).toBe("tools\n");
  }
  expect(second.read("xcaf.sum")).toBe(first.read("xcaf.sum"));

  source.write(hookFile("changed"));
  await publish("1.0.1");
  for (const project of [first, second]) {
    await project.install("1.0.1");
    expect((await xcaf(project, "apply")).stderr).toContain("PACK_CONSENT_LAPSED");
    expect(project.has(".claude/settings.json")).toBe(false);
  }
});
