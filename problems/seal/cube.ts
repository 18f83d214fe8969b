/** The four ways to roll. The inked face looks one of these ways, or `UP` or `DOWN`. */
export const WAYS = "NESW";
export const UP = 4;
export const DOWN = 5;

export const ROW_STEP = [-1, 0, 1, 0];
export const COLUMN_STEP = [0, 1, 0, -1];

/** Where the inked face looks after a roll. */
export function rolled(face: number, way: number): number {
  const behind = way ^ 2;
  if (face === UP) return way;
  if (face === way) return DOWN;
  if (face === DOWN) return behind;
  return face === behind ? UP : face;
}
