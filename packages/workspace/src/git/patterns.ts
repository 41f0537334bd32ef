/** The ignore rule that matches this one path and nothing else. The leading `/` also makes text of a `#` or `!`. */
export const asPattern = (path: string): string => `/${path.replace(/[\\*?[ ]/g, "\\$&")}`;

/** The reverse of `asPattern`. */
export const asPath = (pattern: string): string => pattern.slice(1).replace(/\\(.)/g, "$1");
