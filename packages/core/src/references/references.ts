import type { SourceFile } from "../manifest/source-file.js";
import { importedPaths } from "../selection/imported.js";
import type { Resource } from "../selection/types.js";
import { folderOf, joinPath } from "../util/paths.js";
import { basesOf, type ProjectFiles, type Reference, resolveResource, resolveText, takesImports } from "./resolve.js";
import { pathFrom, readImport, reword, type TextPlace, type Wording } from "./reword.js";

/** The relay's text stands in no file, and no runtime expands it. Its paths start at the project's root. */
const IN_A_MESSAGE: TextPlace = { path: "", expands: "none", hasExpandingReader: false, hasGreedyReader: false };

interface Scanned {
  references: Reference[];
  varies: boolean;
}

/** The references in a project's resources, and each text as it reads in a given file. */
export class References {
  private readonly resolved = new WeakMap<Resource, Scanned>();
  private readonly wordings = new WeakMap<Resource, Map<string, Wording>>();

  /** With no `files`, nothing can be resolved, and every text stays as it is. */
  constructor(readonly files?: ProjectFiles) {}

  of(resource: Resource): Reference[] {
    return this.scanned(resource).references;
  }

  private scanned(resource: Resource): Scanned {
    const known = this.resolved.get(resource);
    if (known) return known;
    const references = this.files ? resolveResource(resource, this.files) : [];
    const mayBeEscaped = this.files !== undefined && takesImports(resource) && resource.body.includes("@");
    const scanned = { references, varies: mayBeEscaped || references.some(({ to }) => to !== undefined) };
    this.resolved.set(resource, scanned);
    return scanned;
  }

  realPath = (path: string): string => this.files?.checkout.realPath(path) ?? path;

  /** Whether a resource's text can read differently from one file to another. */
  varies = (resource: Resource): boolean => this.scanned(resource).varies;

  /** In a file that it was imported from, a text stays as its author wrote it. */
  isAsImported = (resource: Resource, path: string): boolean =>
    importedPaths(resource).some((imported) => this.realPath(imported) === this.realPath(path));

  wordingIn(resource: Resource, place: TextPlace): Wording {
    const { files } = this;
    const isKept = !files || !this.varies(resource) || (place.path !== "" && this.isAsImported(resource, place.path));
    if (isKept) return { text: resource.body, changes: [] };
    const known = this.wordings.get(resource) ?? new Map<string, Wording>();
    this.wordings.set(resource, known);
    const key = Object.values(place).join("\n");
    const wording = known.get(key) ?? reword(resource.body, this.of(resource), place, files);
    known.set(key, wording);
    return wording;
  }

  /** A context or rule for the relay, or for an agent's own prompt. */
  inMessage<Text extends Resource>(resource: Text): Text {
    if (!this.varies(resource)) return resource;
    const { text } = this.wordingIn(resource, IN_A_MESSAGE);
    return text === resource.body ? resource : { ...resource, body: text };
  }

  /** The files that these resources import, directly or not. */
  importedBy(resources: Resource[]): SourceFile[] {
    const { files } = this;
    const pathsIn = (references: Reference[]) =>
      references.flatMap(({ kind, leadsTo, to }) => (kind === "import" && leadsTo === "file" ? to : []));
    const paths = new Set(pathsIn(resources.flatMap((resource) => this.of(resource))));
    // The loop also visits what it adds.
    for (const path of paths) {
      for (const further of pathsIn((files && readImport(path, files)?.references) ?? [])) paths.add(further);
    }
    return [...paths].map((path) => ({ path, content: files?.textOf(path) ?? "" }));
  }

  /** An edited text, with each path that was typed into the file at `path` starting where the source's do. */
  rebaseNew(resource: Resource, path: string, before: string, edited: string): string {
    const { files } = this;
    const [base] = files && !this.isAsImported(resource, path) ? basesOf(resource, files) : [];
    if (!files || base === undefined) return edited;
    const isNew = ({ start, end, leadsTo }: Reference) =>
      leadsTo === "file" && !before.includes(edited.slice(start - 1, end));
    return resolveText(edited, folderOf(this.realPath(path)), takesImports(resource), files)
      .filter(isNew)
      .reduceRight(
        (text, added) => text.slice(0, added.start) + pathFrom(joinPath(base, "file"), added) + text.slice(added.end),
        edited,
      );
  }
}
