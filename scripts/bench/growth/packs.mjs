import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { manifest, textOf, upTo, writeFiles } from "../files.mjs";

const markdown = (name, keys = "") => `---\n${keys}name: ${name}\ndescription: About ${name}.\n---\n${textOf(name)}`;

const skillFiles = (name) => [
  [`skills/${name}/SKILL.md`, markdown(name)],
  [`skills/${name}/notes.md`, textOf(name)],
];

/** The files of a pack that has a resource for each name. */
const FORMS = {
  "xcaf sources": (names) =>
    names.map((name, index) => {
      const kind = ["skill", "agent", "rule"][index % 3];
      return [`xcaf/${kind}s/${name}/${kind}.xcaf`, markdown(name, `kind: ${kind}\nversion: "1.0"\n`)];
    }),
  "a skills folder": (names) => names.flatMap(skillFiles),
  "a plugin": (names) => [
    [".claude-plugin/plugin.json", JSON.stringify({ name: names[0] })],
    ...names.flatMap((name, index) =>
      index % 3 ? [[`${index % 3 === 1 ? "agents" : "commands"}/${name}.md`, markdown(name)]] : skillFiles(name),
    ),
  ],
};

/** Each writes a pack, and returns its `source`. */
const PLACES = {
  folder(root, name, files) {
    writeFiles(join(root, "packs", name), files);
    return `./packs/${name}`;
  },
  git(root, name, files) {
    const cwd = join(`${root}-repositories`, `${name}.git`);
    writeFiles(cwd, files);
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], { cwd });
    git("init", "--quiet");
    git("add", "--all");
    git("-c", "gc.auto=0", "commit", "--quiet", "--no-gpg-sign", "--message=Add the pack");
    return pathToFileURL(cwd).href;
  },
};

/** Applies a project with `packs` packs of `resources` each. `only` is the key of each entry, if it has one. */
function applyWithPacks({ root, xcaf }, { form, place, packs, resources, only }) {
  const entries = upTo(packs).map((pack) => {
    const files = FORMS[form](upTo(resources).map((index) => `p${pack}-r${index}`));
    return { source: PLACES[place](root, `pack-${pack}`, files), only };
  });
  const everything = ["agents", "skills", "commands", "rules"].map((list) => `${list}: ["*"]`);
  writeFiles(root, [
    ["project.xcaf", manifest("project", "bench", ["targets: [claude, cursor]", `packs: ${JSON.stringify(entries)}`])],
    ["xcaf/blueprints/all.xcaf", manifest("blueprint", "all", everything)],
  ]);
  if (place === "git") xcaf("pack", "install");
  xcaf("apply");
}

const axis = (name, sizes, args, projectOf) => ({
  name: `${name}: \`${args[0]}\``,
  sizes,
  prepare(bench) {
    applyWithPacks(bench, projectOf(bench.size));
    return () => ({ args: [bench.cli, ...args], env: { XCAF_NO_CACHE: "1" } });
  },
});

/** Each form and each place is measured with both commands. */
const CASES = [
  ["xcaf sources", "folder", ["apply"]],
  ["xcaf sources", "git", ["use", "all"]],
  ["a skills folder", "folder", ["use", "all"]],
  ["a skills folder", "git", ["apply"]],
  ["a plugin", "folder", ["apply"]],
  ["a plugin", "git", ["use", "all"]],
];

export const axes = [
  ...CASES.flatMap(([form, place, args]) => [
    axis(`Packs (${form}, ${place})`, [20, 200], args, (packs) => ({ form, place, packs, resources: 3 })),
    axis(`One pack's resources (${form}, ${place})`, [100, 1000], args, (resources) => ({
      form,
      place,
      packs: 1,
      resources,
    })),
  ]),
  axis("One pack's skills, of which `only` takes one", [100, 1000], ["use", "all"], (resources) => ({
    form: "a skills folder",
    place: "folder",
    packs: 1,
    resources,
    only: ["skill:p0-r0"],
  })),
];
