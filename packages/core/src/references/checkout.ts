/** The project's other files, which its texts refer to. Paths start at the project's root. */
export interface FilesOnDisk {
  /** `ignored`: by git, or reached through a link that leaves the project. Teammates may not have it. */
  kindOf(path: string): "file" | "folder" | "ignored" | "missing";
  /** Undefined for a file that is not text, or is too large. */
  textOf(path: string): string | undefined;
  /** Where the symbolic links in a path lead. */
  realPath(path: string): string;
}
