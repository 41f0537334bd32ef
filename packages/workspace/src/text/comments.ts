import { visit } from "jsonc-parser";
import { parseTOML } from "toml-eslint-parser";
import { Lexer } from "yaml";

const HEADER = /^\ufeff?---[ \t]*\r?\n([\s\S]*?)^---[ \t]*\r?$/m;

export const yamlComments = (yaml: string): string[] => {
  const tokens = [...new Lexer().lex(yaml)];
  // The lexer puts this mark before the text of a scalar, which may start with `#` too.
  return tokens
    .filter((token, index) => token.startsWith("#") && tokens[index - 1] !== "\x1f")
    .map((token) => token.trim());
};

/** The text of each comment in a Markdown file's header, or in a TOML or JSON file, without its marks. */
export function commentsOf(path: string, text: string): string[] {
  const comments: string[] = [];
  if (/\.jsonc?$/.test(path))
    visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  else if (path.endsWith(".toml")) comments.push(...tomlComments(text));
  else if (/^\ufeff?---/.test(text)) comments.push(...yamlComments(HEADER.exec(text)?.[1] ?? ""));
  return comments
    .flatMap((comment) => comment.replace(/^(#|\/\/)|^\/\*|\*\/$/g, "").split("\n"))
    .map((line) => line.trim())
    .filter(Boolean);
}

function tomlComments(text: string): string[] {
  try {
    return parseTOML(text, { tomlVersion: "1.1" }).comments.map(({ value }) => `#${value}`);
  } catch {
    // A file that is not TOML is reported by whatever reads its values.
    return [];
  }
}
