// Finds a file that git does not track for each output that the team's build lacks.
import type { Adapter, Claim, ClaimOutput, FileOutput, Output } from "../adapter/contract.js";
import type { Build } from "../build/compile.js";
import { isSameContent } from "../manifest/source-file.js";
import { canonical, getOwn } from "../util/collections.js";

/**
 * Why a personal output cannot be written at a path, as far as git and the disk show it, in words that follow the path.
 * `whole`: xcaf writes all of the file. `local`: it adds claims to a runtime's file for personal settings. `shared`: it
 * adds them to one that could well be meant for the team.
 */
export type PathCheck = (path: string, use: "whole" | "local" | "shared") => string | undefined;

/** `outputs` is empty if the team's files already have it all. */
export type Route = { kind: "open"; outputs: Output[] } | { kind: "closed"; path: string; why: string };

const idOf = ({ key, value }: Claim) => canonical([key, value]);

/** Where the last match wins, a later file would outrank the team's stricter rule for the same tool. */
function wouldWeaken({ key, value, precedence }: Claim, ofTeam: Claim[]): boolean {
  const strengthOf = (decision: unknown) => precedence?.indexOf(String(decision)) ?? -1;
  const mayOverlap = ([section, tool = ""]: string[]) =>
    section === key[0] && (tool === key[1] || `${tool}${key[1]}`.includes("*"));
  return (
    precedence !== undefined &&
    ofTeam.some((each) => mayOverlap(each.key) && strengthOf(each.value) > strengthOf(value))
  );
}

export class Routes {
  private readonly files: Map<string, Build["files"][number]>;
  private readonly claims: Map<string, Claim[]>;
  private readonly teamPaths: Set<string>;

  constructor(
    team: Build,
    private readonly checkPath: PathCheck,
    private readonly realPath: (path: string) => string,
  ) {
    this.files = new Map(team.files.map((file) => [file.path, file]));
    this.claims = new Map(team.sharedFiles.map(({ path, claims }) => [path, claims]));
    this.teamPaths = new Set([...this.files.keys(), ...this.claims.keys()].map(this.comparable));
  }

  /** Names that differ only in case are one file on some systems. */
  private comparable = (path: string) => this.realPath(path).toLowerCase();

  /** Undefined if personal content may go there. */
  obstacleAt(path: string, use: Parameters<PathCheck>[1] = "whole"): string | undefined {
    const why = this.teamPaths.has(this.comparable(path)) ? "is one of the team's files" : this.checkPath(path, use);
    return why && `${path} ${why}`;
  }

  private ofFile(output: FileOutput): Route {
    const { path, content } = output;
    const teams = this.files.get(path);
    if (teams && isSameContent(teams.content, content)) return { kind: "open", outputs: [] };
    const why = this.obstacleAt(path);
    return why ? { kind: "closed", path, why } : { kind: "open", outputs: [output] };
  }

  private ofClaims(output: ClaimOutput, { layout }: Adapter): Route {
    const ofTeam = this.claims.get(output.path) ?? [];
    const known = new Set(ofTeam.map(idOf));
    const claims = output.claims.filter((claim) => !known.has(idOf(claim)));
    if (claims.length === 0) return { kind: "open", outputs: [] };
    const localFile = getOwn(layout.personal?.localFiles, output.path);
    const path = localFile ?? output.path;
    const why = this.obstacleAt(path, localFile ? "local" : "shared");
    if (why) return { kind: "closed", path, why };
    return { kind: "open", outputs: [{ ...output, path, claims, leftOut: undefined }] };
  }

  /** The output's claims that no personal file may hold, since they would loosen one of the team's rules. */
  weakeningIn({ path, claims }: ClaimOutput): Claim[] {
    const ofTeam = this.claims.get(path) ?? [];
    const known = new Set(ofTeam.map(idOf));
    return claims.filter((claim) => !known.has(idOf(claim)) && wouldWeaken(claim, ofTeam));
  }

  /** For outputs that work only together: all of them get a file, or none. */
  of(outputs: Output[], adapter: Adapter): Route {
    const routes = outputs.map((output) => ("claims" in output ? this.ofClaims(output, adapter) : this.ofFile(output)));
    const opened = routes.flatMap((route) => (route.kind === "open" ? route.outputs : []));
    return routes.find(({ kind }) => kind === "closed") ?? { kind: "open", outputs: opened };
  }
}
