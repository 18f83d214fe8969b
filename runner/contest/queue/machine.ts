import { loadLanguages } from "../../languages/table.ts";
import { findToolchain } from "../../languages/toolchain.ts";

const YARDSTICK_ROUNDS = 12;
const YARDSTICK_STEPS = 4_000_000;

/** By language id, for those that are installed. */
export async function toolchainVersions(): Promise<Record<string, string>> {
  const entries = (await loadLanguages()).map((language) =>
    findToolchain(language).then(
      ({ version }) => [[language.id, version] as const],
      () => [],
    ),
  );
  return Object.fromEntries((await Promise.all(entries)).flat());
}

/** How long this machine takes, at its best, over a fixed mix of arithmetic and scattered memory access. */
export function yardstickMs(): number {
  const table = new Int32Array(1 << 16);
  let best = Infinity;
  for (let round = 0; round < YARDSTICK_ROUNDS; round++) {
    const [before, start] = [process.cpuUsage(), performance.now()];
    scramble(table);
    const { user, system } = process.cpuUsage(before);
    // CPU time leaves out waiting for a core, and elapsed time leaves out the runtime's other threads.
    best = Math.min(best, performance.now() - start, (user + system) / 1000 || Infinity);
  }
  return best;
}

function scramble(table: Int32Array): void {
  for (let step = 0, state = 1; step < YARDSTICK_STEPS; step++) {
    state = (Math.imul(state, 1103515245) + 12345 + table[state >>> 16]) | 0;
    table[step & 0xffff] = state;
  }
}
