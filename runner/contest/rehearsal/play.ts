import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Login } from "../accounts/file.ts";
import { distinct, type Part } from "./cast.ts";
import type { ServedContest } from "./served.ts";
import { Visitor } from "./visitor.ts";

/** Each team opens a page this often. */
const PAGE_EVERY_MS = 10_000;
const ARRIVALS_AT_ONCE = 20;
/** With no verdict for this long, the rest are given up. */
const PATIENCE_MS = 120_000;

export interface Script {
  /** Sent in this order, by the teams in turn. */
  readonly parts: readonly Part[];
  readonly everyMs: number;
  readonly spectators: number;
  readonly onProgress?: (judged: number) => void;
}

export interface Performance {
  /** From sending to the verdict's arrival on the team's live stream. */
  readonly verdictMs: readonly number[];
  readonly acknowledgedMs: readonly number[];
  readonly pageMs: readonly number[];
  /** From the first submission to the last verdict. */
  readonly elapsedMs: number;
  /** Refused or failed requests, and results that are missing or differ from the idle machine's. */
  readonly faults: readonly string[];
}

/** Plays teams and spectators against a served contest. Requests keep to the clock, however slow the replies are. */
export async function play(served: ServedContest, logins: readonly Login[], script: Script): Promise<Performance> {
  const teams = logins.map((login) => new Visitor(served, login));
  const spectators = Array.from({ length: script.spectators }, () => new Visitor(served));
  const sent = new Map<number, { part: Part; atMs: number }>();
  const heardAtMs = new Map<number, number>();
  const [acknowledgedMs, pageMs, faults]: [number[], number[], string[]] = [[], [], []];
  const fail = (error: Error): void => void faults.push(error.message);
  let lastNewsMs = 0;

  function hear(name: string, data: string): void {
    const id = name === "notice" ? /^\/submissions\/(\d+)$/.exec(JSON.parse(data).href)?.[1] : undefined;
    if (id === undefined) return;
    lastNewsMs = performance.now();
    script.onProgress?.(heardAtMs.set(Number(id), lastNewsMs).size);
  }

  async function submit(part: Part, turn: number): Promise<void> {
    const atMs = performance.now();
    const { status, body } = await teams[turn % teams.length].submit(part.problem, distinct(part.source));
    if (status !== 201) throw new Error(`a submission was refused: ${body}`);
    acknowledgedMs.push(performance.now() - atMs);
    sent.set(Number(JSON.parse(body).id), { part, atMs });
  }

  async function browse(turn: number): Promise<void> {
    const { problem } = script.parts[turn % script.parts.length];
    const pages = ["/scoreboard", "/problems", `/problems/${problem}`, "/submissions", "/clarifications"];
    const [page, atMs] = [pages[turn % pages.length], performance.now()];
    const { status } = await teams[turn % teams.length].get(page);
    if (status !== 200) throw new Error(`${page} gave status ${status}`);
    pageMs.push(performance.now() - atMs);
  }

  const requests: Promise<void>[] = [];
  let browsing: NodeJS.Timeout | undefined;
  try {
    await pLimit(ARRIVALS_AT_ONCE).map([...teams, ...spectators], (visitor, index) =>
      visitor.watch(index < teams.length ? hear : undefined),
    );
    let pageTurn = 0;
    browsing = setInterval(
      () => requests.push(browse(pageTurn++).catch(fail)),
      Math.min(250, PAGE_EVERY_MS / teams.length),
    );
    const startMs = performance.now();
    for (const [turn, part] of script.parts.entries()) {
      await sleep(Math.max(0, startMs + turn * script.everyMs - performance.now()));
      requests.push(submit(part, turn).catch(fail));
    }
    await Promise.all(requests);
    const lastSentMs = performance.now();
    // A JE never reaches its team, so the record has the last word on whether anything is still to come.
    const isOver = (): boolean => served.read((contest) => contest.awaited.size === 0);
    while (heardAtMs.size < sent.size && performance.now() - Math.max(lastSentMs, lastNewsMs) < PATIENCE_MS) {
      await sleep(100);
      if (performance.now() - lastNewsMs > 2000 && isOver()) break;
    }
    clearInterval(browsing);
    await Promise.all([...requests, sleep(100)]);
    const verdictMs = [...sent].flatMap(([id, { atMs }]) => (heardAtMs.has(id) ? (heardAtMs.get(id) ?? 0) - atMs : []));
    return {
      verdictMs,
      acknowledgedMs,
      pageMs,
      elapsedMs: lastNewsMs - startMs,
      faults: [...faults, ...departures(served, sent)],
    };
  } finally {
    clearInterval(browsing);
    for (const visitor of [...teams, ...spectators]) visitor.leave();
  }
}

function departures(served: ServedContest, sent: ReadonlyMap<number, { part: Part }>): string[] {
  return served.read(({ submissions }) =>
    [...sent].flatMap(([id, { part }]) => {
      const result = submissions.get(id)?.judgement.result;
      if (result?.verdict === part.verdict && result.score === part.score) return [];
      const got = result ? `${result.verdict} (${result.score})` : "no verdict";
      return `${part.problem}: ${part.source.name} got ${got} under load, and ${part.verdict} (${part.score}) on the idle machine`;
    }),
  );
}
