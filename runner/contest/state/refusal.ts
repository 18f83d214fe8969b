import { DicastError } from "../../base/errors.ts";

type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 413 | 429 | 500 | 507;

/** A request that is turned down, with the reason in both of the pages' languages. */
export class Refusal extends DicastError {
  readonly status: RefusalStatus;
  readonly chinese: string;

  constructor(status: RefusalStatus, english: string, chinese: string) {
    super(english);
    this.status = status;
    this.chinese = chinese;
  }
}

/** What does not exist and what may not be seen get the same answer. */
export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "There is nothing here.", "这里没有内容。");
  return value;
}
