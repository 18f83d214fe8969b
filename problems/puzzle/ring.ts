import type { Random } from "dicast/kit";

export type Cell = readonly [row: number, column: number];

const LONGEST_CUT = 14;
const STEPS_PER_REPAIR = 150;

/**
 * The cells, in order, of a long ring that never runs alongside itself. It starts as the board's border; each round
 * cuts out a short arc and looks at random for a way across the gap that is at least as long.
 */
export function longRing(random: Random, rows: number, columns: number, rounds: number): Cell[] {
  const width = columns + 2;
  const steps = [1, width, -1, -width];
  const inside = new Uint8Array((rows + 2) * width);
  for (let row = 1; row <= rows; row++) inside.fill(1, row * width + 1, row * width + columns + 1);
  const onRing = new Uint8Array(inside.length);
  const touches = (cell: number) => onRing[cell - 1] + onRing[cell + 1] + onRing[cell - width] + onRing[cell + width];
  const mark = (cells: number[], value: number) => {
    for (const cell of cells) onRing[cell] = value;
  };

  const ring = [width + 1];
  for (const step of steps) {
    for (let cell = ring[ring.length - 1] + step; inside[cell] && cell !== ring[0]; cell += step) ring.push(cell);
  }
  mark(ring, 1);

  for (let round = 0; round < rounds; round++) {
    const length = random.int(1, Math.min(LONGEST_CUT, ring.length - 5));
    const first = random.int(0, ring.length - length);
    const goal = ring[(first + length) % ring.length];
    let arc = ring.slice(first, first + length);
    mark(arc, 0);
    const trail: number[] = [];
    let budget = STEPS_PER_REPAIR;
    const extend = (from: number): void => {
      const turn = random.int(0, 3);
      for (let way = 0; way < 4 && budget > 0; way++) {
        const cell = from + steps[(turn + way) % 4];
        const gap = Math.abs(goal - cell);
        const closes = gap === 1 || gap === width;
        if (!inside[cell] || onRing[cell] || touches(cell) !== (closes ? 2 : 1)) continue;
        budget--;
        trail.push(cell);
        onRing[cell] = 1;
        if (!closes) extend(cell);
        else if (trail.length >= arc.length) arc = [...trail];
        onRing[cell] = 0;
        trail.pop();
      }
    };
    extend(ring[(first + ring.length - 1) % ring.length]);
    mark(arc, 1);
    ring.splice(first, length, ...arc);
  }
  return ring.map((cell) => [Math.floor(cell / width), cell % width]);
}
