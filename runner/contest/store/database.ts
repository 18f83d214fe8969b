import { closeSync, existsSync, openSync } from "node:fs";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { DicastError } from "../../base/errors.ts";

type Value = string | number | Uint8Array | null;

const SQLITE = { busy: 5, ioError: 10, corrupt: 11, full: 13, notADatabase: 26 } as const;

function sqliteCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

/** The disk is full or failing. Nothing was written, and the same write may succeed later. */
export class StorageError extends DicastError {}

/** SQLite makes its side files with the permissions of the main one. */
function createPrivately(path: string): void {
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
}

/** The only module that knows the SQLite binding. What a write has returned from is on the disk. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  readonly #path: string;

  constructor(path: string, readOnly: boolean) {
    this.#path = path;
    if (!readOnly) createPrivately(path);
    this.#connection = this.#explained(() => new DatabaseSync(path, { readOnly, timeout: 5000 }));
    if (!readOnly) this.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  }

  script(sql: string): void {
    this.#explained(() => this.#connection.exec(sql));
  }

  run(sql: string, ...values: Value[]): { changes: number; id: number } {
    const { changes, lastInsertRowid } = this.#explained(() => this.#prepared(sql).run(...values));
    return { changes, id: Number(lastInsertRowid) };
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explained(() => this.#prepared(sql).all(...values));
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** All of the work or none of it. Reads inside it see one moment. */
  transaction<T>(work: () => T): T {
    if (this.#connection.isTransaction) return work();
    this.script("BEGIN");
    try {
      const result = work();
      this.script("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.script("ROLLBACK");
      throw error;
    }
  }

  /** A consistent copy, also while another process writes. */
  backup(path: string): void {
    createPrivately(path);
    this.run("VACUUM INTO ?", path);
  }

  close(): void {
    if (this.#connection.isOpen) this.#connection.close();
  }

  #prepared(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      // A statement that failed reports the same failure again when it is next reset.
      this.#statements.clear();
      const code = sqliteCode(error);
      if (code === SQLITE.full || code === SQLITE.ioError) {
        throw new StorageError(`cannot write ${this.#path}: the disk is full or failing`, "Free some space on it.");
      }
      if (code === SQLITE.corrupt || code === SQLITE.notADatabase) {
        throw new DicastError(`${this.#path} is damaged, or is not a contest's database`, "Restore it from a backup.");
      }
      throw error;
    }
  }
}

/** Undefined when another process holds the lock. The kernel lets go of it however its holder ends. */
export function tryLock(path: string): Disposable | undefined {
  createPrivately(path);
  const connection = new DatabaseSync(path);
  try {
    connection.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return { [Symbol.dispose]: () => connection.close() };
  } catch (error) {
    connection.close();
    if (sqliteCode(error) === SQLITE.busy) return undefined;
    throw error;
  }
}
