/** The arguments of `ps` whose output `ancestorsIn` reads. */
export const PS_ARGUMENTS = ["-A", "-o", "pid=,ppid=,etime="];

export interface Ancestor {
  pid: number;
  ageSeconds: number;
}

/** `ps` prints an age as `[[days-]hours:]minutes:seconds`. */
function secondsOf(age: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = age.split(/[-:]/).map(Number).reverse();
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

/** The parent of `pid`, its parent, and so on. */
export function ancestorsIn(psOutput: string, pid: number): Ancestor[] {
  const table = new Map(
    psOutput.split("\n").map((line) => {
      const [id, parent, age = ""] = line.trim().split(/\s+/);
      return [Number(id), { parent: Number(parent), ageSeconds: secondsOf(age) }];
    }),
  );
  const ancestors: Ancestor[] = [];
  for (let id = table.get(pid)?.parent; id && ancestors.length < table.size; id = table.get(id)?.parent)
    ancestors.push({ pid: id, ageSeconds: table.get(id)?.ageSeconds ?? 0 });
  return ancestors;
}
