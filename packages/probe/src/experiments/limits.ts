import { locksTexts } from "@xcaf/core/internal";
import { canaries } from "../lab/canary.js";
import type { Lab } from "../lab/lab.js";
import type { Actor } from "../lab/model.js";
import { agent, manifest } from "../lab/site.js";
import { Stage } from "../lab/stage.js";
import { type Finding, judgeOn } from "./finding.js";

const DEEPEST = 8;
const KIB = 1024;

/** A text with a canary at the end of each KiB. */
function ruler(length: number) {
  const word = canaries();
  const marks = Array.from({ length }, (_, index) => word(index));
  const line = (mark: string, index: number) =>
    `${"Filler. ".repeat(KIB)}`.slice(0, KIB - mark.length - (index ? 2 : 1));
  return {
    source: manifest("context", "long", {}, marks.map((mark, index) => `${line(mark, index)} ${mark}`).join("\n")),
    length,
    kibIn: (text = "") => marks.filter((mark) => text.includes(mark)).length,
  };
}

/** How deep subagents nest, and how much of an instructions file is sent. */
export async function measureLimits(lab: Lab): Promise<Finding[]> {
  lab.progress("nesting depth and size limits");
  const stage = await Stage.open(lab);
  const { source, length, kibIn } = ruler(128);
  await stage.site.install([source, agent("worker")]);
  let depth = 0;
  const descend = (level: number) => async (actor: Actor) => {
    depth = level;
    if (lab.hasSubagents && level < DEEPEST) await actor.spawn("worker", descend(level + 1));
  };
  const { actor } = await stage.run(descend(0));

  const judge = judgeOn(stage);
  const sent = kibIn(actor.first?.text);
  const nesting = judge(
    "limits.depth",
    depth === DEEPEST ? null : depth,
    { "No subagent ran, or its parent never finished": depth > 0 && actor.hasFinished },
    depth === DEEPEST ? `None up to ${DEEPEST}.` : undefined,
  );
  return [
    ...(lab.hasSubagents ? [nesting] : []),
    judge(
      "limits.instruction-bytes",
      sent === length ? null : sent * KIB,
      { "Not even the start of the text was sent": sent > 0 },
      sent === length ? `None up to ${length} KiB.` : undefined,
    ),
  ];
}

/** Whether the relay's hooks still carry a text that is several times one hook's limit. */
export async function measureRelay(lab: Lab): Promise<Finding[]> {
  const { adapter } = lab.driver;
  // Elsewhere `isolated` mode leaves the text in files, which would be measured in the relay's place.
  if (!adapter.relay || !locksTexts(adapter)) return [];
  lab.progress("the relay");
  const stage = await Stage.open(lab);
  const { source, length, kibIn } = ruler(64);
  const word = canaries();
  await stage.site.install([source, agent("worker", {}, word("prompt"))], "isolated");
  let text = "";
  await stage.run(async (parent) => {
    text = (lab.hasSubagents ? await parent.spawn("worker") : parent).first?.text ?? "";
  });
  const controls = lab.hasSubagents
    ? { "The subagent was not sent its prompt": text.includes(word("prompt")) }
    : { "The session never began": text };
  return [judgeOn(stage)("traits.relay-delivers-whole", kibIn(text) === length, controls, `With ${length} KiB.`)];
}
