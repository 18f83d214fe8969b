// What the server and the pages' script say to each other.

export interface Notice {
  readonly title: string;
  readonly text: string;
  readonly href: string;
  readonly tone: "good" | "bad" | "news";
}

/** The events of `/live`, by name. */
export interface LiveEvents {
  hello: { readonly now: number; readonly username: string };
  /** The rows that changed, as HTML. The page works out the new order and ranks itself. */
  board: { readonly rows: readonly string[]; readonly foot: string };
  /** Fetch the page again for its live parts. Only with `everything` do they include the header and the board. */
  refresh: { readonly everything: boolean; readonly badges: Readonly<Record<string, number>> };
  notice: Notice;
}

/** One step of the reveal. */
export interface RevealFrame {
  readonly team: string;
  readonly column: number;
  readonly rows: readonly string[];
}
