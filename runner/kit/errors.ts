/** An input that breaks its description. Lines and columns count from 1; both are 0 where no text is involved. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly reason: string,
    readonly line = 0,
    readonly column = 0,
  ) {
    super(line ? `line ${line}, column ${column}: ${reason}` : reason);
  }
}

/** By name, because a problem and its host may each hold their own copy of the kit. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

/** A fault in a piece of notation, at an offset into it. */
export class NotationError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
