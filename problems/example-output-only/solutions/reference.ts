// Backtracking with Warnsdorff's rule: try first the square that has the fewest ways on.
import type { Output } from "dicast/kit";
import type { Input } from "../input.ts";
import { freeMoves, type Square } from "../knight.ts";

export function solve(board: Input): Output {
  const walk: Square[] = [];
  const completeFrom = (square: Square): boolean => {
    walk.push(square);
    const waysOn = (next: Square) => freeMoves(board, walk, next).length;
    const moves = freeMoves(board, walk, square).sort((left, right) => waysOn(left) - waysOn(right));
    if (walk.length === board.n * board.m || moves.some(completeFrom)) return true;
    walk.pop();
    return false;
  };
  completeFrom([1, 1]);
  return [walk.length, ...walk];
}
