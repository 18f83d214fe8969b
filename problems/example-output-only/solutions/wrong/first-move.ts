// Takes any free move and never goes back, so it gets stuck part of the way.
import type { Output } from "dicast/kit";
import type { Input } from "../../input.ts";
import { freeMoves, type Square } from "../../knight.ts";

export function solve(board: Input): Output {
  const walk: Square[] = [];
  for (let square: Square | undefined = [1, 1]; square; square = freeMoves(board, walk, square).at(0))
    walk.push(square);
  return [walk.length, ...walk];
}
