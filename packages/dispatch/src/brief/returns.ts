import { Validator } from "@cfworker/json-schema";

export const BLOCKED = "BLOCKED:";

export interface Returns {
  frame?: string;
  schema?: Record<string, unknown>;
}

const SLOT = /\{([\w -]+)\}/;
const FENCED = /^(`{3,})\w*\n([\s\S]*?)\n\1$/m;
const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

export const isBlocked = (message: string): boolean => message.replace(/^[\s*_#`]+/, "").startsWith(BLOCKED);

/** A frame is a template for the reply. Its fixed lines have to come in order, with each slot between them filled. */
function faultsInFrame(frame: string, message: string): string[] {
  const text = squeezed(message.trim().startsWith("```") ? (FENCED.exec(message.trim())?.[2] ?? message) : message);
  const faults: string[] = [];
  let at = 0;
  let openSlot: string | undefined;
  const close = (end: number) => {
    const filling = text.slice(at, end).trim();
    if (openSlot && (filling === "" || filling.includes(`{${openSlot}}`)))
      faults.push(`the slot {${openSlot}} is not filled`);
    openSlot = undefined;
  };
  for (const [index, part] of frame.split(SLOT).entries()) {
    if (index % 2 === 1) openSlot = part;
    for (const literal of index % 2 === 0 ? part.split("\n").map(squeezed).filter(Boolean) : []) {
      const found = text.indexOf(literal, at);
      if (found === -1) faults.push(`"${literal}" is missing, or out of order`);
      else {
        close(found);
        at = found + literal.length;
      }
    }
  }
  close(text.length);
  return faults;
}

function faultsInJson(schema: Record<string, unknown>, message: string): string[] {
  let value: unknown;
  try {
    value = JSON.parse(FENCED.exec(message)?.[2] ?? message);
  } catch {
    return ["it is not JSON"];
  }
  try {
    return new Validator(structuredClone(schema), "2020-12", false)
      .validate(value)
      .errors.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  } catch (error) {
    return [`the schema cannot be used (${(error as Error).message.split("\n")[0]})`];
  }
}

/** How a last message falls short of what the brief asked for. */
export const faultsIn = (message: string, { frame, schema }: Returns): string[] =>
  schema ? faultsInJson(schema, message) : frame ? faultsInFrame(frame, message) : [];
