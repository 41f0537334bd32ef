// Random histories of 30 steps, on a real disk and with real git. XCAF_HISTORIES sets how many, and XCAF_FIRST_HISTORY
// the number of the first. A history depends on its number alone, and a failure lists its steps.
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { inGit } from "../../../tests/support/git.js";
import { BLUEPRINTS, GIT, isSource, STARTS, TARGETS, TYPING } from "./history-steps.js";

const COUNT = Number(process.env.XCAF_HISTORIES ?? 12);
const FIRST = Number(process.env.XCAF_FIRST_HISTORY ?? 0);
const STEPS = 30;

/** The words that steps type, and those that the sources start with. */
const WORD = /(?:block)?word\d+x|of-\w+-(?:one|two|three)/g;
const COMMANDS = ["apply", "switch", "switch", "switch", "import", "import", "import", "settle", "settle", "clean"];

const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");
const tally = { settled: 0, byImport: 0, byInto: 0, byForce: 0 };

/** Watches one history: it runs xcaf's commands, and checks after each that nothing was lost or misplaced. */
class Watched {
  log = [];
  /** The folders and files that xcaf has named as holding a copy. */
  backups = [];
  everInSource = new Set();
  /** What `xcaf clean` left in the outputs is the user's own again, and may be imported anew. */
  handedBack = new Set();

  constructor(repo) {
    this.repo = repo;
  }

  /** For each word, the files that hold it. */
  places() {
    const isNamed = (path) => this.backups.some((backup) => this.repo.at(path).startsWith(backup));
    const places = new Map();
    for (const [path, content] of Object.entries(this.repo.tree())) {
      if (path === "xcaf.sum" || (path.startsWith(".xcaffold/") && !isNamed(path))) continue;
      for (const word of new Set(content.match(WORD))) places.set(word, [...(places.get(word) ?? []), path]);
    }
    for (const [word, paths] of places) if (paths.some(isSource)) this.everInSource.add(word);
    return places;
  }

  async run(command, options = {}) {
    const before = this.places();
    const result = await this.repo[command](options);
    const said = [
      ...errorsOf(result).map(({ message }) => message),
      ...(result.leftAlone ?? []).map(({ path, why }) => `${path}: ${why}`),
    ];
    this.log.push(`  xcaf ${command} ${JSON.stringify(options)}: ${result.ok ? "ok" : "failed"} ${said.join(" | ")}`);
    const kept = result.diagnostics.flatMap(
      ({ message }) => message.match(/\.xcaffold\/originals\/\S+(?<![.,])/g) ?? [],
    );
    this.backups.push(...[result.backup ?? []].flat(), ...kept.map(this.repo.at));
    const after = this.places();

    for (const [word, paths] of before) {
      const [sources, now] = [paths.filter(isSource), after.get(word) ?? []];
      // git may take a word out of the sources, and leave it in an output for xcaf to remove.
      if (sources.length > 0 || !this.everInSource.has(word))
        expect(now, `${word}, from ${paths}, is lost`).not.toEqual([]);
      // No step deletes a word from an output, so no source should lose one, or gain another's.
      const allowed = this.handedBack.has(word) ? expect.arrayContaining(sources) : sources;
      if (sources.length > 0) expect(now.filter(isSource), `the sources that hold ${word}`).toEqual(allowed);
      if (command === "clean" && !now.every(isSource)) this.handedBack.add(word);
      const outputs = (some) => some.filter((path) => !isSource(path) && !path.startsWith(".xcaffold/"));
      if (word.startsWith("block") && sources.length === 0 && !this.everInSource.has(word))
        expect(outputs(now), `the files with the block ${word}`).toEqual(outputs(paths));
    }
    return result;
  }

  /** Runs `apply`, and then what it names, until the check passes. */
  async settle() {
    tally.settled++;
    let applied = await this.run("apply");
    for (const remedy of ["byImport", "byInto", "byForce"]) {
      if (applied.ok) break;
      expect(
        errorsOf(applied)
          .map(({ remedy }) => remedy)
          .join(),
      ).toMatch(/`xcaf import`.*--force/);
      if (remedy === "byImport") this.imported = await this.run("import");
      const into = this.imported.leftAlone.flatMap(
        ({ why }) => /lies in no one source.*<source>: ([^,]+)/.exec(why)?.[1] ?? [],
      );
      if (remedy === "byInto") for (const source of into) await this.run("import", { into: source });
      applied = await this.run("apply", { force: remedy === "byForce" });
      if (applied.ok) tally[remedy]++;
    }
    expect(errorsOf(await this.run("apply", { check: true }))).toEqual([]);
  }
}

async function play(number) {
  const numbers = fc.sample(fc.noBias(fc.nat(1e6)), { seed: number, numRuns: 400 });
  const pick = (list) => list?.[numbers.pop() % list.length];
  const targets = [...new Set([pick(TARGETS), pick(TARGETS), pick(["claude", ...TARGETS])])];
  const start = pick(Object.keys(STARTS));
  const watched = new Watched(inGit({}));
  watched.log.push(`${start} for ${targets}`);
  try {
    await STARTS[start](watched.repo, targets);
    await watched.repo.switchTo();
    watched.repo.commit();
    for (let index = 0; index < STEPS; index++) {
      const steps = pick([TYPING, TYPING, GIT, COMMANDS, COMMANDS]);
      const name = pick(steps === COMMANDS ? steps : Object.keys(steps));
      watched.log.push(`${index}: ${name}`);
      if (steps !== COMMANDS) watched.repo = steps[name](watched.repo, `word${index}x`, pick) ?? watched.repo;
      else if (name === "settle") await watched.settle();
      else if (name === "switch") await watched.run("apply", { blueprint: pick(BLUEPRINTS) });
      else await watched.run(name);
      watched.places();
    }
    await watched.settle();
  } catch (error) {
    error.message += `\n${watched.log.join("\n")}`;
    throw error;
  }
}

test.for(Array.from({ length: COUNT }, (_, index) => FIRST + index))("history %i", play);

afterAll(() => void (process.env.XCAF_HISTORIES && console.log(tally)));
