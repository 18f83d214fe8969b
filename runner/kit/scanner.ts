import { InputError } from "./errors.ts";

const [TAB, NEWLINE, RETURN, SPACE, MINUS, ZERO] = [9, 10, 13, 32, 45, 48];
const NAMES: Record<number, string> = {
  [TAB]: "a tab",
  [NEWLINE]: "the end of the line",
  [RETURN]: "a carriage return",
  [SPACE]: "a space",
};

/** Splits an input into tokens. When strict, it allows one space between tokens and one LF after a line, and no more. */
export class Scanner {
  private readonly bytes: Buffer;
  private at = 0;
  private lineStart = 0;
  /** Where the last token began. */
  start = 0;

  constructor(
    text: string | Uint8Array,
    readonly strict: boolean,
  ) {
    this.bytes = typeof text === "string" ? Buffer.from(text) : Buffer.from(text.buffer, text.byteOffset, text.length);
    if (!strict && this.bytes.toString("utf8", 0, 3) === "\ufeff") this.at = 3;
  }

  get offset(): number {
    return this.at;
  }

  fail(reason: string, offset = this.start): never {
    let line = 1;
    let lineStart = 0;
    for (let end = this.bytes.indexOf(NEWLINE); end >= 0 && end < offset; end = this.bytes.indexOf(NEWLINE, end + 1)) {
      line++;
      lineStart = end + 1;
    }
    throw new InputError(reason, line, offset - lineStart + 1);
  }

  /** Fails with what is there instead. */
  expected(what: string, offset = this.start): never {
    const word = /^[^ \t\r\n]*/.exec(this.bytes.toString("utf8", offset, offset + 40))?.[0] ?? "";
    const quoted = JSON.stringify(word).replace(
      /[^ -~]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const found = offset >= this.bytes.length ? "the end of the input" : (NAMES[this.bytes[offset]] ?? quoted);
    return this.fail(`expected ${what}, found ${found}`, offset);
  }

  /** Moves to where the next token must begin. */
  private begin(name: string): void {
    const { bytes } = this;
    if (!this.strict) while (bytes[this.at] <= SPACE) this.at++;
    else if (this.at > this.lineStart) {
      if (bytes[this.at] !== SPACE) this.expected(`a space and then ${name}`, this.at);
      this.at++;
    }
    this.start = this.at;
    if (!(bytes[this.at] > SPACE)) this.expected(name);
  }

  word(name: string): string {
    this.begin(name);
    while (this.bytes[this.at] > SPACE) this.at++;
    return this.bytes.toString("utf8", this.start, this.at);
  }

  /** Inexact beyond 2^53. */
  integer(name: string): number {
    this.begin(name);
    const { bytes } = this;
    const negative = bytes[this.at] === MINUS;
    const first = negative ? this.at + 1 : this.at;
    let at = first;
    let value = 0;
    for (let digit = bytes[at] - ZERO; digit >= 0 && digit <= 9; digit = bytes[++at] - ZERO) value = value * 10 + digit;
    if (at === first || bytes[at] > SPACE) this.expected(`an integer for ${name}`);
    if (this.strict && bytes[first] === ZERO && (negative || at > first + 1))
      this.expected(`${name} with no leading zero`);
    this.at = at;
    return negative ? 0 - value : value;
  }

  atLineEnd(): boolean {
    if (!this.strict) while (this.bytes[this.at] <= SPACE && this.bytes[this.at] !== NEWLINE) this.at++;
    this.start = this.at;
    return this.at >= this.bytes.length || this.bytes[this.at] === NEWLINE;
  }

  restOfLine(): string {
    if (this.at > this.lineStart && this.bytes[this.at] === SPACE) this.at++;
    this.start = this.at;
    while (this.bytes[this.at] >= SPACE) this.at++;
    return this.bytes.toString("utf8", this.start, this.at);
  }

  endLine(): void {
    if (this.atLineEnd() && this.at < this.bytes.length) this.lineStart = ++this.at;
    else if (this.strict) this.expected("the end of the line");
  }

  endInput(): void {
    if (!this.strict) while (this.bytes[this.at] <= SPACE) this.at++;
    if (this.at < this.bytes.length) this.expected("the end of the input", this.at);
  }
}
