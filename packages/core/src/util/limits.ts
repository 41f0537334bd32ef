const MB = 1024 * 1024;

/** Input past any of these is refused. */
export const limits = {
  manifestBytes: 2 * MB,
  assetBytes: 50 * MB,
  /** Of a file that is found where an output or a record belongs. */
  outputBytes: 100 * MB,
  sourceFiles: 100_000,
  extendsLevels: 10,
  yamlAliases: 100,
  yamlDepth: 64,
  /** Lines, commas and opening brackets. The YAML library takes about a kilobyte of memory for each. */
  yamlEntries: 100_000,
  /** Of one list or header. Each has to be located and given a suggestion. */
  reportedFaults: 100,
  expansionDepth: 10,
  expansionSteps: 50_000,
  expansionChars: 4 * MB,
} as const;
