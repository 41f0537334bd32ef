// What a blueprint has and the checkout lacks, and the reverse, for one target.
import type { BuiltClaim, BuiltFile, Ledger, OverlayRequest, Selection } from "@xcaf/core";
import { describe, getOwn, groupBy, isInPackCopy, isSameContent, unique } from "@xcaf/core/internal";
import { isCarried } from "@xcaf/relay/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { bufferOf, hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { versionOf } from "../plan/claim-records.js";
import { readShared, recordOfClaim } from "../plan/match.js";

/** The rest goes by the relay, or is the same under every blueprint. */
const HARNESS_SURFACES = ["agent", "skill", "command", "hooks", "settings", "mcp", "memory", "on-demand-rule"];

export interface Additions {
  files: BuiltFile[];
  claims: (BuiltClaim & { path: string; replaces: boolean })[];
}

export function additionsOf(wanted: CompiledTarget, applied: CompiledTarget, disk: Disk): Additions {
  const isHarness = ({ targets, surface }: BuiltFile | BuiltClaim) =>
    targets.includes(wanted.adapter.id) && HARNESS_SURFACES.includes(surface);
  const appliedFiles = new Map(applied.build.files.map(({ path, content }) => [path, content]));
  const isInCheckout = ({ path, content }: BuiltFile) =>
    appliedFiles.has(path) && isSameContent(appliedFiles.get(path) ?? "", content) && disk.has(path);
  const files = wanted.build.files.filter((file) => isHarness(file) && !isInCheckout(file));

  const scripts = files.filter(({ surface }) => surface === "hooks").map(({ path }) => path);
  const claims = wanted.build.sharedFiles.flatMap(({ path, format, claims: all }) => {
    const onDisk = readShared(format, disk.inspect(path).bytes);
    const ofApplied = applied.build.sharedFiles.find((file) => file.path === path)?.claims ?? [];
    const inApplied = new Set(ofApplied.map((claim) => versionOf(recordOfClaim(claim))));
    const localFile = applied.build.personal && getOwn(wanted.adapter.layout.personal?.localFiles, path);
    const inLocalFile = localFile ? readShared(format, disk.inspect(localFile).bytes) : undefined;
    // Personal texts are not laid out as `wanted` has them, so what it claims for their files is not needed.
    const isOfLayout = ({ surface, sources }: BuiltClaim) => surface === "settings" && sources.length === 0;
    const needed = applied.build.personal ? all.filter((claim) => !isOfLayout(claim)) : all;
    return needed.filter(isHarness).flatMap((claim) => {
      const record = recordOfClaim(claim);
      const replaces = !claim.entry && onDisk?.document.at(claim.key) !== undefined;
      // The file may spell an applied value otherwise, as with a secret by reference.
      const isThere = onDisk?.has(record) || inLocalFile?.has(record) || (replaces && inApplied.has(versionOf(record)));
      const runsOwnScript = scripts.some((script) => JSON.stringify(claim.value).includes(script));
      return isThere && !runsOwnScript ? [] : [{ ...claim, path, replaces }];
    });
  });
  return { files, claims };
}

/** An overlay uses the checkout's copies of packs. This is a file of one that the additions need, and the checkout lacks. */
export function outdatedPackCopy(
  { files, claims }: Additions,
  { build }: CompiledTarget,
  disk: Disk,
): string | undefined {
  const added = [...files.map(({ content }) => `${bufferOf(content)}`), JSON.stringify(claims)].join("\n");
  const copies = build.files.filter(({ path }) => isInPackCopy(path));
  const needed = [...groupBy(copies, ({ path }) => path.split("/", 2).join("/"))].flatMap(([folder, inFolder]) =>
    added.includes(folder) ? inFolder : [],
  );
  return needed.find(({ path, content }) => {
    const { bytes } = disk.inspect(path);
    return !bytes || hashOf(bytes) !== hashOf(content);
  })?.path;
}

/** The additions in words, such as `agent "reviewer"`. */
export function namesOfAdditions(
  { files, claims }: Additions,
  { selection }: CompiledTarget,
  applied: Selection,
): string[] {
  const outputs = [...files, ...claims];
  const sources = new Set(outputs.flatMap((output) => output.sources));
  const listed = (from: Selection) => [...from.agents, ...from.skills, ...from.commands, ...from.mcp];
  const known = new Set(listed(applied).map(describe));
  const isNew = (resource: ReturnType<typeof listed>[number]) =>
    !known.has(describe(resource)) ||
    (resource.kind !== "mcp" && files.length > 0 && resource.origin.files.some((file) => sources.has(file)));
  const blocks = ["hooks", "settings", "on-demand-rule"].filter((name) =>
    outputs.some(({ surface }) => surface === name),
  );
  return [
    ...listed(selection).filter(isNew).map(describe),
    ...blocks.map((name) => `its ${name.replace(/-rule$/, " rules")}`),
  ];
}

/** The applied blueprint's texts that `wanted` lacks, and that are in a file. */
export function unwantedTexts(wanted: CompiledTarget, applied: CompiledTarget): Ledger["texts"] {
  const kept = new Set(wanted.ledger.texts.map(({ id }) => id));
  return applied.ledger.texts.filter((text) => isCarried(text) && !kept.has(text.id) && text.files.length > 0);
}

export function unwantedBy(wanted: CompiledTarget, applied: CompiledTarget): OverlayRequest["unwanted"] {
  const lacking = (kind: "agents" | "skills" | "commands" | "mcp") => {
    const kept = new Set(wanted.selection[kind].map(({ name }) => name));
    return applied.selection[kind].map(({ name }) => name).filter((name) => !kept.has(name));
  };
  return {
    agents: lacking("agents"),
    skills: lacking("skills"),
    commands: lacking("commands"),
    servers: lacking("mcp"),
    textFiles: unique(unwantedTexts(wanted, applied).flatMap(({ files }) => files)),
  };
}
