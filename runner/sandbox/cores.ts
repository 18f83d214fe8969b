// Two programs that take turns are best kept on one core. In a virtual machine, waking an idle core costs ten times as
// much as switching on a busy one, and much of that is charged to the solution as CPU time.
import { existsSync, readFileSync } from "node:fs";
import { statFields } from "../base/process-stat.ts";

const LAST_CORE_FIELD = 39;

/** Where the kernel knows the cores' speeds they may differ, and a run must stay free to move to a fast one. */
const coresAreAlike = existsSync("/proc/self/stat") && !existsSync("/sys/devices/system/cpu/cpu0/cpufreq");

const claimed = new Set<number>();
let allowed: readonly number[] | undefined;

export interface CoreClaim extends Disposable {
  /** Undefined when the choice is left to the kernel. */
  readonly core: number | undefined;
}

/** From the kernel's spelling of a set, such as `0-3,8`. */
export function coresIn(list: string): number[] {
  return list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

export function allowedCores(pid: number | "self"): number[] {
  const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1];
  return list ? coresIn(list) : [];
}

function unclaimedCore(): number | undefined {
  allowed ??= allowedCores("self");
  const free = allowed.filter((core) => !claimed.has(core));
  // The kernel wakes us on a core that is idle if it can, which keeps us off those that another dicast has claimed.
  const [own] = statFields("self", LAST_CORE_FIELD);
  return free.find((core) => core >= own) ?? free[0];
}

/** A core that nothing else in this process has claimed, if there is one. */
export function claimCore(): CoreClaim {
  const core = coresAreAlike ? unclaimedCore() : undefined;
  if (core !== undefined) claimed.add(core);
  return { core, [Symbol.dispose]: () => core !== undefined && claimed.delete(core) };
}
