export interface SourceFile {
  /** Relative to the project root, with `/`. */
  path: string;
  content: Uint8Array | string;
  executable?: boolean;
}
