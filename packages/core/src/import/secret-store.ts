import type { ImportItem } from "./gather.js";

export interface Secret {
  variable: string;
  value: string;
  /** The runtime's file that it was found in. */
  path: string;
}

/** Gives each secret that import finds a variable, whose value goes in a file that git ignores. */
export class SecretStore {
  static readonly FILE = "xcaf/project.vars.local";

  /** The lines that define these secrets in that file. */
  static linesFor = (secrets: Secret[]): string =>
    secrets.map(({ variable, value }) => `${variable} = ${JSON.stringify(value)}\n`).join("");

  readonly secrets: Secret[] = [];

  /** `taken` are the names of the variables that the project already has. */
  constructor(private readonly taken: string[]) {}

  /** Returns the token to write in place of a secret. `key` is the key that held it. */
  hide(value: string, key: string, item: ImportItem): string {
    const known = this.secrets.find((secret) => secret.value === value);
    const variable = known?.variable ?? this.freeName(`secret-${item.name}-${key}`);
    if (!known) this.secrets.push({ variable, value, path: item.path });
    return `\${var.${variable}}`;
  }

  private freeName(wanted: string): string {
    const stem = wanted
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/-$/, "");
    const isTaken = (name: string) =>
      this.taken.includes(name) || this.secrets.some(({ variable }) => variable === name);
    let name = stem;
    for (let attempt = 2; isTaken(name); attempt++) name = `${stem}-${attempt}`;
    return name;
  }
}
