/** The TypeScript modules of a problem in our own format, by absolute path. */
export interface Authoring {
  readonly input?: string;
  readonly generators?: string;
  readonly reference?: string;
  readonly brute?: string;
}
