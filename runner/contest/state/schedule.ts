import type { Contest } from "./contest.ts";
import { Refusal } from "./refusal.ts";

/** `setTimeout` overflows on long waits, and the clock may be corrected meanwhile. */
const LONGEST_WAIT_MS = 10_000;
/** After this, a contest is history, and its practice submissions must stay practice. */
const REOPENING_MS = 60 * 60_000;

export const CLOCK_ACTIONS = ["start", "freeze", "extend", "end", "thaw"] as const;
export type ClockAction = (typeof CLOCK_ACTIONS)[number];

export function possibleActions(contest: Contest): ClockAction[] {
  const { phase, freezeTime, thawed } = contest;
  if (phase === "before") return ["start", "extend"];
  if (phase === "running") return hasFrozen(contest) ? ["extend", "end"] : ["extend", "freeze", "end"];
  const awaitsThaw = freezeTime !== undefined && thawed === undefined;
  // Results that were once hidden and are now out cannot be hidden again.
  const published = thawed !== undefined || (contest.config.rules === "oi" && !awaitsThaw);
  const reopens = !published && Date.now() < contest.end + REOPENING_MS;
  return [...(reopens ? (["extend"] as const) : []), ...(awaitsThaw ? (["thaw"] as const) : [])];
}

function hasFrozen({ freezeTime }: Contest): boolean {
  return freezeTime !== undefined && freezeTime <= Date.now();
}

/** Only the thaw shows a result that was hidden. Only an extension after the end makes earlier submissions count. */
export function adjustClock(contest: Contest, action: ClockAction, minutes: number): void {
  if (!possibleActions(contest).includes(action)) {
    throw new Refusal(409, "That cannot be done at this stage of the contest.", "比赛的当前阶段不能执行此操作。");
  }
  if (action === "thaw") {
    contest.thaw();
    return;
  }
  const { start, duration, freeze } = contest.config;
  const nextMoment = Date.now() + 1 - start;
  const lasting = (newDuration: number, freezeIfToCome: number) => ({
    start,
    duration: newDuration,
    freeze: hasFrozen(contest) ? freeze + newDuration - duration : freezeIfToCome,
  });
  const schedules = {
    start: { start: Date.now(), duration, freeze },
    freeze: { start, duration, freeze: duration - nextMoment },
    extend: lasting(Math.max(duration, nextMoment) + minutes * 60_000, freeze),
    // Under OI rules a freeze means that the results wait for the thaw, however early the contest ends.
    end: lasting(nextMoment, contest.config.rules === "oi" ? Math.min(freeze, 1) : 0),
  };
  contest.reschedule(schedules[action]);
}

/** Emits `shifted` when the clock passes the start, the freeze or the end. */
export function followClock(contest: Contest): Disposable {
  let timer: NodeJS.Timeout | undefined;
  const toCome = (): number[] =>
    [contest.config.start, contest.freezeTime ?? 0, contest.end].filter((moment) => moment > Date.now());
  const wait = (): void => {
    clearTimeout(timer);
    const moments = toCome();
    const check = (): unknown => (toCome().length === moments.length ? wait() : contest.emit("shifted"));
    timer = setTimeout(check, Math.min(LONGEST_WAIT_MS, ...moments.map((moment) => moment - Date.now())));
  };
  contest.on("shifted", wait);
  wait();
  return {
    [Symbol.dispose]() {
      contest.off("shifted", wait);
      clearTimeout(timer);
    },
  };
}
