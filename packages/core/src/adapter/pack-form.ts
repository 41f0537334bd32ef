/** One kind of thing in a plugin: where the plugin has it, and where the adapter's reader expects it. */
export interface PackPart {
  /** Its usual folder or file, from the plugin's root. */
  from?: string;
  /** The manifest's key that names other paths. For hooks and servers it may also hold them. */
  key?: string;
  /** What `key` names adds to `from`. Otherwise it replaces it. */
  adds?: boolean;
  /** The folder or file of a project at which the reader reads it. */
  to: string;
}

/** A folder with a file for each resource. */
export interface PackFolder extends PackPart {
  /** Of the files to take, such as `.md`. The reader gets each with the first. */
  extensions: string[];
}

/** Hooks or servers, which the plugin has as JSON. */
export interface PackConfig extends PackPart {
  /** The key of `to` that holds them. */
  under: string;
  /** Keys of a server that the runtime ignores in a plugin, and would obey in a project. */
  ignores?: string[];
}

/** A layout in which a runtime's resources are shared, such as its plugins. With it, xcaf reads one as a pack. */
export interface PackForm {
  /** For people, such as "an Acme plugin". */
  label: string;
  /** The JSON file that marks the form. A form with none is tried when a pack has no manifest. */
  manifest?: string;
  /** The manifest counts only if its `$schema` is on this host. */
  schemaHost?: string;
  /** The JSON file that lists plugins of this form. */
  marketplace?: string;
  /** Of several forms that fit, the one with the highest is read. Left out, it is 0. */
  priority?: number;
  skills?: PackPart;
  agents?: PackFolder;
  commands?: PackFolder;
  rules?: PackFolder;
  context?: PackPart;
  hooks?: PackConfig;
  servers?: PackConfig;
  /** The names of the variables that a plugin may use. */
  variables?: {
    /** Its own folder. */
    root?: string[];
    /** A folder for the data that it keeps. */
    data?: string[];
    /** The project's folder. */
    project?: string[];
    /** `NAME` in `${NAME.key}`, for a value that the user is asked for, and the manifest's key that declares those. */
    options?: { name: string; key: string };
  };
  /** How the runtime's hooks name the project's folder, as in its `HookDialect`. */
  hookRoot?: string;
  /** A command that starts with `./`, and a server's relative `cwd`, start at the plugin's root. */
  hasRelativePaths?: boolean;
  /** A server with no `cwd` starts at the plugin's root. */
  startsServersInRoot?: boolean;
  /** What a project has no equivalent of, so that users are told. */
  unsupported?: { paths?: string[]; keys?: string[] };
}
