import { type Piece, type PromptEscape, type PromptSyntax, piecesOf, piecesOfShell, plain } from "./placeholders.js";

export interface TranslatedPrompt {
  text: string;
  /** The placeholders that the runtime has no form for. They are left as text. */
  lacking: string[];
  /** The plain text that the runtime will act on, since it has no escape for it. */
  exposed: string[];
}

/** What is about to be written. Plain text may still need an escape. */
interface Part {
  text: string;
  isPlain: boolean;
}

/** Plain text and what follows it can form a placeholder together, as `!` and `{{args}}` do. */
function withEscapes(text: string, following: string, how: PromptEscape | undefined): string {
  if (!how) return text;
  const { pattern, before = "", after = "" } = how;
  const escaped = (text + following).replace(pattern, (character, offset: number) =>
    offset < text.length ? before + character + after : character,
  );
  return escaped.slice(0, escaped.length - following.length);
}

function withPlainJoined(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.isPlain && part.isPlain) last.text += part.text;
    else joined.push({ ...part });
  }
  return joined;
}

class Translation {
  readonly lacking: string[] = [];
  readonly exposed: string[] = [];

  constructor(private readonly syntax: PromptSyntax) {}

  join(pieces: Piece[], inShell: boolean): string {
    const parts = withPlainJoined(pieces.flatMap((piece) => this.partsOf(piece)));
    return parts
      .map(({ text, isPlain }, index) => {
        if (!isPlain) return text;
        const following = parts[index + 1]?.text ?? "";
        return inShell ? this.protectInShell(text, following) : withEscapes(text, following, this.syntax.escape);
      })
      .join("");
  }

  private partsOf(piece: Piece): Part[] {
    const { kind, value, written } = piece;
    if (kind === "text") {
      if (this.syntax.expandsEveryFile && written.startsWith("\\@")) this.exposed.push(value);
      return [{ text: value, isPlain: true }];
    }
    const text = kind === "shell" ? this.shell(value) : this.syntax.forms[kind]?.write(value);
    if (text !== undefined) return [{ text, isPlain: false }];
    this.lacking.push(written);
    const inner = kind === "shell" ? piecesOfShell(written) : [plain(written)];
    return inner.flatMap((each) => this.partsOf(each));
  }

  /** A command whose arguments cannot be filled in would do something else, so it must not run. */
  private shell(command: string): string | undefined {
    const inner = new Translation(this.syntax);
    const filled = inner.join(piecesOfShell(command), true);
    const isWhole = inner.lacking.length === 0 && inner.exposed.length === 0;
    return isWhole ? this.syntax.forms.shell?.write(filled) : undefined;
  }

  private protectInShell(text: string, following: string): string {
    const safe = withEscapes(text, following, this.syntax.shellEscape);
    if (withEscapes(safe, following, this.syntax.escape) !== safe) this.exposed.push(text);
    return safe;
  }
}

/** A body in the language's syntax, in a runtime's. */
export function translatePrompt(body: string, syntax: PromptSyntax): TranslatedPrompt {
  const translation = new Translation(syntax);
  const text = translation.join(piecesOf(body), false);
  return { text, lacking: translation.lacking, exposed: translation.exposed };
}
