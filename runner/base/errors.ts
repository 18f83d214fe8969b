/** A fault that the user can mend. It is shown as a message and a hint, never as a stack trace. */
export class DicastError extends Error {
  override readonly name = "DicastError";
  /** The likely fix. */
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
