// Plans one session's overlay: the folder, flags and variables that give it a blueprint beside the checkout's files.
import { join, resolve } from "node:path";
import type { Diagnostic, Overlay, OverlayRequest } from "@xcaf/core";
import { labelOf, pathFault } from "@xcaf/core/internal";
import { LAUNCH_VARIABLE, launchUnder, type SessionLaunch } from "@xcaf/relay/internal";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { configReaderOn } from "../disk/config.js";
import { hashOf } from "../disk/content.js";
import { readDisk } from "../disk/disk.js";
import { ifReadable } from "../disk/host.js";
import { OVERLAYS_FOLDER } from "../records/paths.js";
import { readProjectRecords } from "../records/read.js";
import { whyNoScopes } from "../sessions/refresh.js";
import type { OpenOptions, Workspace } from "../sources/open.js";
import { type Additions, additionsOf, outdatedPackCopy, unwantedBy, unwantedTexts } from "./difference.js";
import { withOwnScripts } from "./scripts.js";

export interface OverlayPlan {
  /** From the project's root. */
  folder: string;
  files: Overlay["files"];
  args: string[];
  /** What to add to the environment. */
  env: Record<string, string>;
  launch: SessionLaunch;
  diagnostics: Diagnostic[];
}

/** A blueprint's name can be any text. */
const folderNameOf = (blueprint: string) =>
  /^[a-z0-9][a-z0-9_-]*$/.test(blueprint)
    ? blueprint
    : `${blueprint.replace(/\W+/g, "-")}-${hashOf(blueprint).slice(7, 15)}`;

/** What the checkout has, the blueprint lacks, and the runtime still loads. */
function stillLoaded(
  { hidden = {} }: Overlay,
  { unwanted }: OverlayRequest,
  wanted: CompiledTarget,
  applied: CompiledTarget,
): string[] {
  const resources = (["agents", "skills", "commands", "servers"] as const).flatMap((kind) =>
    unwanted[kind].filter((name) => !hidden[kind]?.includes(name)).map((name) => `${kind.slice(0, -1)} "${name}"`),
  );
  const texts = unwantedTexts(wanted, applied).filter(({ files }) =>
    files.some((path) => !hidden.textFiles?.includes(path)),
  );
  const blocks = (["settings", "hooks"] as const).flatMap((kind) => {
    const name = applied.selection[kind]?.name;
    return name && name !== wanted.selection[kind]?.name ? [`${kind} "${name}"`] : [];
  });
  return [...texts.map(({ id }) => id), ...resources, ...blocks];
}

/** The checkout's restrictions stay in force, unless another blueprint has lifted them or this one replaces a setting. */
function liftedRestrictions(
  workspace: Workspace,
  { claims }: Additions,
  wanted: CompiledTarget,
  applied: CompiledTarget,
): string[] {
  const ofBaseline = readProjectRecords(workspace).sum?.targets[wanted.adapter.id]?.restrictions ?? [];
  const replacesSetting = claims.some(({ replaces, surface }) => replaces && surface === "settings");
  // Runtimes merge these lists from every layer of settings, so an overlay cannot take an entry away.
  const isMerged = (restriction: string) => /^(deny|ask|sandbox deny-\w+|the \w+ hook on) /.test(restriction);
  const staysInForce = (restriction: string) =>
    applied.ledger.restrictions.includes(restriction) && (isMerged(restriction) || !replacesSetting);
  return ofBaseline.filter((each) => !wanted.ledger.restrictions.includes(each) && !staysInForce(each));
}

/** It writes nothing. `args` are the runtime's arguments without the overlay. */
export async function planOverlay(
  workspace: Workspace,
  target: string,
  { blueprint, args, ...options }: OpenOptions & { blueprint: string; args: string[] },
): Promise<OverlayPlan> {
  const { fs, root, env, home = "" } = workspace;
  const wanted = await compileApplied(workspace, target, { ...options, blueprint, isForSession: true });
  const applied = await compileApplied(workspace, target, { ...options, orBaseline: true });
  const { adapter } = wanted;
  const label = labelOf(adapter);
  const runtime = (await adapter.runtime?.())?.default;
  if (!runtime?.overlay)
    throw new Stop(scopeProblems.SCOPE_UNSUPPORTED(undefined, label, "start a session under a blueprint"));
  const fault = whyNoScopes(applied, workspace);
  if (fault) throw new Stop(fault);

  const folder = `${OVERLAYS_FOLDER}/${target}/${folderNameOf(blueprint)}`;
  const disk = readDisk(fs, root);
  const additions = additionsOf(wanted, applied, disk);
  const outdated = outdatedPackCopy(additions, wanted, disk);
  if (outdated) throw new Stop(packSourceProblems.PACK_COPY_OUTDATED(undefined, outdated));
  const { scripts, files, values } = withOwnScripts(additions, wanted, applied, folder);
  const namesIn = (path: string) => ifReadable(() => fs.readdirSync(resolve(home, path))) ?? [];
  const request: OverlayRequest = {
    blueprint,
    folder: join(root, folder),
    project: root,
    args,
    files,
    values,
    unwanted: unwantedBy(wanted, applied),
    env,
    config: configReaderOn(fs, root),
    user: { home, config: configReaderOn(fs, home), namesIn },
  };
  const overlay = runtime.overlay(request);
  const stray = overlay.files.find(({ path }) => pathFault(path));
  if (stray)
    throw new Stop(workspaceProblems.ADAPTER_INVALID(undefined, target, `its overlay has the path ${stray.path}`));

  const hidden = overlay.hidden?.textFiles ?? [];
  const launch = launchUnder(blueprint, { at: new Date().toISOString(), target, hidden });
  const loaded = stillLoaded(overlay, request, wanted, applied);
  const lifted = liftedRestrictions(workspace, additions, wanted, applied);
  const diagnostics = [
    ...wanted.build.diagnostics.filter(({ code }) => code === "RESTRICTION_UNENFORCED"),
    ...(overlay.leftOut ?? []).map(({ what, why }) => scopeProblems.OVERLAY_LEAVES_OUT(undefined, label, what, why)),
    ...(loaded.length > 0 ? [scopeProblems.OVERLAY_CANNOT_HIDE(undefined, label, loaded)] : []),
    ...(lifted.length > 0 ? [scopeProblems.OVERLAY_LIFTS(undefined, lifted)] : []),
    ...(overlay.needs ?? []).map((need) => workspaceProblems.APPROVAL_NEEDED(undefined, need)),
  ];
  return {
    folder,
    files: [...overlay.files, ...scripts],
    args: overlay.args,
    env: { ...overlay.env, [LAUNCH_VARIABLE]: JSON.stringify(launch) },
    launch,
    diagnostics,
  };
}
