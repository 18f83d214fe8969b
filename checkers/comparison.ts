/** Bytes in memory, or in a file that is read piece by piece. */
export type Content = Uint8Array | { readonly path: string };

/** A built-in way of comparing an output with an answer. It is plain data, so it can be stored and sent. */
export type Comparison =
  | {
      readonly kind: "tokens";
      readonly ignoreCase?: boolean;
      /** Tokens must be on the same lines as in the answer. */
      readonly sameLines?: boolean;
      /** All white space must be the same too. */
      readonly sameSpace?: boolean;
      /** With either tolerance, an answer's token that is a number is compared by value; meeting one is enough. */
      readonly absolute?: number;
      readonly relative?: number;
    }
  /** The NOI rule: blanks at the ends of lines, and empty lines at the end, do not count. */
  | { readonly kind: "lines"; readonly keepTrailingBlanks?: boolean }
  | { readonly kind: "exact" }
  | { readonly kind: "yesno" }
  | { readonly kind: "unordered-tokens" }
  | { readonly kind: "unordered-lines" };

/** Where an output first differs. Lines and columns count from 1. */
export interface Difference {
  readonly line: number;
  readonly column: number;
  /** A few lines around the place on each side: valid text, cut to a terminal's width, invisibles spelled out. */
  readonly expected: Excerpt;
  readonly actual: Excerpt;
}

export interface Excerpt {
  readonly firstLine: number;
  readonly lines: readonly string[];
  /** The differing stretch, as an index into `lines` and offsets into that string. Absent at the end of the text. */
  readonly mark?: { readonly line: number; readonly start: number; readonly end: number };
}

/** What any checker or interactor makes of one output. */
export interface Check {
  readonly verdict: "AC" | "WA" | "PA" | "JE";
  /** The part of the test's worth that was earned, from 0 to 1. */
  readonly credit: number;
  /** It may give the answer away, so on a secret test it is for the jury. */
  readonly message: string;
  readonly difference?: Difference;
}
