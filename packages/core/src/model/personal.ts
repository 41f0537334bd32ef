import type { Origin } from "./kinds.js";

/** One user's own sources. It is laid out like `xcaf/`. */
export const PERSONAL_FOLDER = "xcaf.local";
export const PERSONAL_PREFIX = `${PERSONAL_FOLDER}/`;

/** A layer's file as messages name it. Within any layer, the folder of sources is called `xcaf/`. */
export const shownFile = (prefix: string, path: string): string =>
  prefix + (prefix === PERSONAL_PREFIX ? path.replace(/^xcaf\//, "") : path);

export const isPersonalFile = (file: string): boolean => file.startsWith(PERSONAL_PREFIX);

/** Whether any part of it is written in the personal folder. */
export const isPersonal = ({ origin }: { origin: Origin }): boolean => origin.files.some(isPersonalFile);
