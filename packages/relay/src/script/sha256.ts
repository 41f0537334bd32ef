// Loading node:crypto takes a fifth as long as Node's whole start, and most runs hash only an id or two. So short texts
// are hashed here, as FIPS 180-4 says.

/** Past this length node:crypto is quicker, even with its load. */
const MOST_OWN_BYTES = 500;
const BLOCK_BYTES = 64;

// biome-ignore format: a table
const PRIMES = [
  2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109,
  113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239,
  241, 251, 257, 263, 269, 271, 277, 281, 283, 293, 307, 311,
];

type State = [number, number, number, number, number, number, number, number];

const fractionBits = (root: number) => ((root % 1) * 2 ** 32) | 0;
const FIRST_STATE = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits) as State;
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);

const rotate = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));

/** The message, a 1 bit, zeros, and the message's length in bits. */
function padded(bytes: Uint8Array): DataView {
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  blocks.set(bytes);
  blocks[bytes.length] = 0x80;
  const message = new DataView(blocks.buffer);
  message.setUint32(blocks.length - 4, bytes.length * 8);
  return message;
}

/** The block at `offset`, as one word for each round. */
function scheduleOf(message: DataView, offset: number): number[] {
  const words: number[] = [];
  const back = (count: number) => words[words.length - count] ?? 0;
  while (words.length < 16) words.push(message.getInt32(offset + words.length * 4));
  while (words.length < 64) {
    const older = rotate(back(15), 7) ^ rotate(back(15), 18) ^ (back(15) >>> 3);
    const newer = rotate(back(2), 17) ^ rotate(back(2), 19) ^ (back(2) >>> 10);
    words.push((back(16) + older + back(7) + newer) | 0);
  }
  return words;
}

function afterRound({ 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h }: State, word: number, round: number): State {
  const choice = (e & f) ^ (~e & g);
  const majority = (a & b) ^ (a & c) ^ (b & c);
  const fromE = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + (ROUND_CONSTANTS[round] ?? 0) + word;
  const fromA = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
  return [(fromE + fromA) | 0, a, b, c, (d + fromE) | 0, e, f, g];
}

function ownSha256(bytes: Uint8Array): string {
  const message = padded(bytes);
  let state = FIRST_STATE;
  for (let offset = 0; offset < message.byteLength; offset += BLOCK_BYTES) {
    const mixed = scheduleOf(message, offset).reduce(afterRound, state);
    state = state.map((word, index) => (word + (mixed[index] ?? 0)) | 0) as State;
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

export function sha256(text: string, encoding: BufferEncoding = "utf8"): string {
  const bytes = Buffer.from(text, encoding);
  if (bytes.length <= MOST_OWN_BYTES) return ownSha256(bytes);
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return createHash("sha256").update(bytes).digest("hex");
}
