/** Ends a checker or interactor with a verdict. */
export class Rejection extends Error {
  constructor(
    readonly verdict: "WA" | "JE",
    message: string,
  ) {
    super(message);
  }
}

/** Gives the next bytes, waiting for them if need be; none at the end. */
export type ByteSource = () => Uint8Array | undefined;

const NEWLINE = 10;
const SPACE = 32;
const MINUS = 45;
const ZERO = 48;
const INTEGER = /^(0|-?[1-9]\d*)$/;
const REAL = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
/** Turning digits into a bigint takes more than linear time. */
const MAX_BIGINT_DIGITS = 1_000_000;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function isBlank(byte: number): boolean {
  return byte === SPACE || (byte >= 9 && byte <= 13);
}

/**
 * Reads tokens, whatever white space is between them. Anything malformed ends the check: with WA when the text is the
 * solution's, with JE when it is the jury's. `what` names the value in that message.
 */
export class Reader {
  private bytes: Uint8Array = new Uint8Array();
  private length = 0;
  private at = 0;
  private start = 0;
  private lineNumber = 1;
  private fresh = true;
  private ended = false;

  constructor(
    private readonly source: ByteSource,
    private readonly subject: string,
    private readonly blame: Rejection["verdict"],
  ) {}

  int(min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER, what = "an integer"): number {
    this.advance(what);
    const { bytes, start, at } = this;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let valid = first < at && (bytes[first] !== ZERO || at - start === 1);
    let value = 0;
    for (let index = first; valid && index < at; index++) {
      const digit = bytes[index] - ZERO;
      valid = digit >= 0 && digit <= 9;
      value = value * 10 + digit;
    }
    if (!valid) this.unexpected(what);
    if (first > start) value = -value;
    if (!(value >= min && value <= max && Number.isSafeInteger(value))) this.unexpected(`${what} in ${min}..${max}`);
    return value;
  }

  ints(count: number, min?: number, max?: number, what?: string): number[] {
    const values: number[] = [];
    while (values.length < count) values.push(this.int(min, max, what));
    return values;
  }

  bigint(min?: bigint, max?: bigint, what = "an integer"): bigint {
    const text = this.word(what);
    if (text.length > MAX_BIGINT_DIGITS || !INTEGER.test(text)) this.unexpected(what);
    const value = BigInt(text);
    if (value < (min ?? value) || value > (max ?? value)) this.unexpected(`${what} in ${min ?? ""}..${max ?? ""}`);
    return value;
  }

  /** Never NaN or infinite. */
  real(min = -Infinity, max = Infinity, what = "a number"): number {
    const text = this.word(what);
    const value = REAL.test(text) ? Number(text) : Number.NaN;
    if (!Number.isFinite(value)) this.unexpected(what);
    if (!(value >= min && value <= max)) this.unexpected(`${what} in ${min}..${max}`);
    return value;
  }

  word(what = "a word"): string {
    this.advance(what);
    return this.token();
  }

  /** The choice as it is spelled in `choices`. */
  oneOf<const Choice extends string>(choices: readonly Choice[], options: { ignoreCase?: boolean } = {}): Choice {
    const text = this.word(choices.join(" or "));
    const fold = (word: string): string => (options.ignoreCase ? word.toLowerCase() : word);
    return choices.find((choice) => fold(choice) === fold(text)) ?? this.unexpected(choices.join(" or "));
  }

  /** From the next token to the end of its line, without trailing blanks. */
  line(what = "a line"): string {
    this.advance(what);
    while ((this.at < this.length || this.fill()) && this.bytes[this.at] !== NEWLINE) this.at++;
    return this.token().trimEnd();
  }

  /** Whether only white space is left. */
  atEnd(): boolean {
    for (;;) {
      for (; this.at < this.length && isBlank(this.bytes[this.at]); this.at++) {
        if (this.bytes[this.at] === NEWLINE) this.lineNumber++;
      }
      this.start = this.at;
      if (this.at === this.length && !this.fill()) return true;
      if (this.fresh) this.skipByteOrderMark();
      else if (!isBlank(this.bytes[this.at])) return false;
    }
  }

  /** Fails unless only white space is left. */
  end(): void {
    if (this.atEnd()) return;
    this.word();
    this.unexpected("nothing more");
  }

  /** Blames whoever wrote this text, so one function can read both the output and the answer. */
  fail(message: string): never {
    throw new Rejection(this.blame, this.blame === "JE" ? `${this.subject}: ${message}` : message);
  }

  private skipByteOrderMark(): void {
    this.fresh = false;
    if (this.bytes[this.at] !== 0xef) return;
    while (this.length - this.at < 3 && this.fill());
    if (this.bytes[this.at + 1] === 0xbb && this.bytes[this.at + 2] === 0xbf) this.at += 3;
  }

  private advance(what: string): void {
    if (this.atEnd()) throw new Rejection(this.blame, `${this.subject} ended where ${what} was expected`);
    while ((this.at < this.length || this.fill()) && !isBlank(this.bytes[this.at])) this.at++;
  }

  /** Adds bytes, keeping those of the token that is being read. */
  private fill(): boolean {
    const chunk = this.ended ? undefined : this.source();
    if (!chunk?.length) {
      this.ended = true;
      return false;
    }
    const kept = this.length - this.start;
    if (kept > 0 && this.length + chunk.length <= this.bytes.length) {
      this.bytes.set(chunk, this.length);
      this.length += chunk.length;
      return true;
    }
    // Doubling keeps a token that arrives in many pieces linear.
    const bytes = kept === 0 ? chunk : new Uint8Array(2 * kept + chunk.length);
    if (kept > 0) {
      bytes.set(this.bytes.subarray(this.start, this.length));
      bytes.set(chunk, kept);
    }
    this.bytes = bytes;
    this.length = kept + chunk.length;
    this.at -= this.start;
    this.start = 0;
    return true;
  }

  private token(end = this.at): string {
    return decoder.decode(this.bytes.subarray(this.start, end));
  }

  private unexpected(what: string): never {
    const end = Math.min(this.at, this.start + 40);
    const found = `${JSON.stringify(this.token(end))}${end < this.at ? "..." : ""}`;
    throw new Rejection(this.blame, `line ${this.lineNumber} of ${this.subject}: expected ${what}, found ${found}`);
  }
}

/** A reader of bytes that are all at hand. */
export function readerOf(bytes: Uint8Array, subject: string, blame: Rejection["verdict"]): Reader {
  const chunks = [bytes];
  return new Reader(() => chunks.pop(), subject, blame);
}
