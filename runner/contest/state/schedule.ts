import type { Contest } from "./contest.ts";
import { Refusal } from "./refusal.ts";

/** `setTimeout` overflows on long waits, and the clock may be corrected meanwhile. */
const LONGEST_WAIT_MS = 10_000;

export const CLOCK_ACTIONS = ["start", "freeze", "extend", "end", "thaw"] as const;
export type ClockAction = (typeof CLOCK_ACTIONS)[number];

export function possibleActions(contest: Contest): ClockAction[] {
  const { phase, freezeTime, thawed } = contest;
  if (phase === "before") return ["start", "extend"];
  if (phase === "ended") return freezeTime !== undefined && thawed === undefined ? ["thaw"] : [];
  return hasFrozen(contest) ? ["extend", "end"] : ["extend", "freeze", "end"];
}

function hasFrozen({ freezeTime }: Contest): boolean {
  return freezeTime !== undefined && freezeTime <= Date.now();
}

/** None of these shows a result that was hidden, or changes whether an earlier submission counts, but for the thaw. */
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
    extend: lasting(duration + minutes * 60_000, freeze),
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
