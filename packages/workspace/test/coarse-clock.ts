import { memfs } from "memfs";

/**
 * A disk in memory whose clock moves only at `tick`, so that any number of edits can fall in one tick. It dates a file
 * or folder when it sees that its content differs, and so needs no word of each write.
 */
export function diskWithCoarseClock({ hasFolderTimes = true } = {}) {
  const plain = memfs().fs;
  const known = new Map();
  let now = 1000;

  function contentOf(path, stat) {
    if (stat.isDirectory())
      return plain.readdirSync(path).map((name) => `${name} ${plain.lstatSync(`${path}/${name}`).ino}`);
    return stat.isFile() ? plain.readFileSync(path, "latin1") : "";
  }

  function timesOf(path, stat, { keepsModified = false } = {}) {
    const content = `${stat.mode} ${contentOf(path, stat)}`;
    const before = known.get(stat.ino);
    const isFrozen = before && stat.isDirectory() && !hasFolderTimes;
    if (before?.content === content || isFrozen) return before.times;
    const times = { mtimeMs: keepsModified && before ? before.times.mtimeMs : now, ctimeMs: now };
    known.set(stat.ino, { content, times });
    return times;
  }

  function dateAll(path) {
    const stat = plain.lstatSync(path);
    timesOf(path, stat);
    if (stat.isDirectory()) for (const name of plain.readdirSync(path)) dateAll(`${path}/${name}`);
  }

  const dated = (call) => (path, options) => {
    const stat = plain[call](path, options);
    // A lock goes stale by the real clock.
    return stat && !/\/lock\./.test(path) ? Object.assign(stat, timesOf(path, stat)) : stat;
  };

  return {
    fs: { ...plain, statSync: dated("statSync"), lstatSync: dated("lstatSync") },
    tick() {
      dateAll("/");
      now++;
    },
    /** After an edit: puts back the time of the one before, as `touch -r` does. No program can set the other time. */
    restoreModified: (path) => timesOf(path, plain.statSync(path), { keepsModified: true }),
  };
}
