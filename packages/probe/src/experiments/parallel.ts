import { canaries } from "../lab/canary.js";
import type { Lab } from "../lab/lab.js";
import { manifest } from "../lab/site.js";
import { Stage } from "../lab/stage.js";
import { type Finding, judgeOn } from "./finding.js";

/** Whether two sessions that run at once, in one project and one home, are sent anything of each other's. */
export async function measureParallel(lab: Lab): Promise<Finding[]> {
  lab.progress("two sessions at once");
  const stage = await Stage.open(lab);
  const word = canaries();
  await stage.site.install([manifest("context", "root", {}, "Be brief.")]);
  const sent: string[] = [];
  await stage.run(
    async (first) => {
      // The second runs from start to end while the first waits for its reply.
      const second = await stage.run((actor) => actor.shell("echo second"), { said: word(1) });
      await first.shell("echo first");
      sent.push(...[first, second.actor].map(({ requests }) => requests.map(({ text }) => text).join()));
    },
    { said: word(0) },
  );
  const has = (session: number, of: number) => sent[session]?.includes(word(of));
  const controls = { "A session was not sent its own prompt": has(0, 0) && has(1, 1) };
  return [judgeOn(stage)("traits.parallel-sessions-are-isolated", !has(0, 1) && !has(1, 0), controls)];
}
