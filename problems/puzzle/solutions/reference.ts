// A* search over (cell of the piece, side that the blank is on). See editorial.md.
import type { Input } from "../input.ts";

const BUCKETS = 1024;

/** A priority queue for keys that never fall, and that are never 1024 or more above the last one popped. */
class BucketQueue {
  /** The key of what was popped last. */
  key = 0;
  private size = 0;
  private pushed = 0;
  /** Each bucket is a list of entries, which count from 1. */
  private readonly head = new Int32Array(BUCKETS);
  private readonly nextEntry: Int32Array;
  private readonly entryState: Int32Array;
  /** A bit for each bucket that is not empty, to cross long gaps quickly. */
  private readonly occupied = new Int32Array(BUCKETS / 32);

  constructor(mostPushes: number) {
    this.nextEntry = new Int32Array(mostPushes + 1);
    this.entryState = new Int32Array(mostPushes + 1);
  }

  clear(leastKey: number): void {
    this.key = leastKey;
    this.size = 0;
    this.pushed = 0;
    this.head.fill(0);
    this.occupied.fill(0);
  }

  push(state: number, key: number): void {
    const bucket = key & (BUCKETS - 1);
    const entry = ++this.pushed;
    this.entryState[entry] = state;
    this.nextEntry[entry] = this.head[bucket];
    this.head[bucket] = entry;
    this.occupied[bucket >> 5] |= 1 << bucket;
    this.size++;
  }

  /** A state with the least key, or -1. */
  pop(): number {
    if (this.size-- === 0) return -1;
    let bucket = this.key & (BUCKETS - 1);
    while (this.head[bucket] === 0) {
      this.occupied[bucket >> 5] &= ~(1 << bucket);
      const ahead = this.occupied[bucket >> 5] >> bucket;
      this.key += ahead === 0 ? 32 - (bucket & 31) : 31 - Math.clz32(ahead & -ahead);
      bucket = this.key & (BUCKETS - 1);
    }
    const entry = this.head[bucket];
    this.head[bucket] = this.nextEntry[entry];
    return this.entryState[entry];
  }
}

/** Cells are numbered on a board with a frame of fixed cells. Opposite sides differ by `^ 2`. */
const WIDTH = 32;
const CELLS = WIDTH * WIDTH;
const STATES = CELLS * 4;
const STEP = Int32Array.of(-WIDTH, 1, WIDTH, -1);
const FAR = 1 << 29;
/** Two moves to the nearest other side, and the slide. */
const LEAST_EDGE = 3;

export function solve({ board, queries }: Input): number[] {
  const puzzle = new Puzzle(board);
  return queries.map(({ ex, ey, sx, sy, tx, ty }) =>
    puzzle.fewestMoves(ex * WIDTH + ey, sx * WIDTH + sy, tx * WIDTH + ty),
  );
}

class Puzzle {
  /** -1 for a cell that the blank may enter, and 0 for a fixed one: how `walked` starts out. */
  private readonly unwalked = new Int32Array(CELLS);
  private readonly walked = new Int32Array(CELLS);
  private readonly cells = new Int32Array(CELLS);
  private readonly toSide = new Int32Array(4);
  /** The edges of state s are those from `firstEdge[s]` up to `firstEdge[s + 1]`. */
  private readonly firstEdge = new Int32Array(STATES + 1);
  private readonly edgeEnd = new Int32Array(STATES * 3);
  private readonly edgeMoves = new Int32Array(STATES * 3);
  /** A union-find forest. Moves can be undone, so states that are joined by one can all reach each other. */
  private readonly leader = Int32Array.from({ length: STATES }, (_, state) => state);
  /** The moves to each state, plus the least that can be left from there. */
  private readonly best = new Int32Array(STATES);
  private readonly queue = new BucketQueue(STATES * 3 + 4);

  /** An edge walks the blank to another side and slides the piece into it. Sliding straight back never helps. */
  constructor(board: number[][]) {
    board.forEach((row, r) => {
      this.unwalked.set(
        row.map((movable) => -movable),
        (r + 1) * WIDTH + 1,
      );
    });
    let edges = 0;
    for (let state = 0; state < STATES; state++) {
      const piece = state >> 2;
      const side = state & 3;
      if (this.unwalked[piece] !== 0 && this.unwalked[piece + STEP[side]] !== 0) {
        this.walkBlank(piece + STEP[side], piece);
        this.join(state, afterSlide(piece, side));
        for (let other = 0; other < 4; other++) {
          if (other === side || this.toSide[other] === FAR) continue;
          this.join(state, afterSlide(piece, other));
          this.edgeEnd[edges] = afterSlide(piece, other);
          this.edgeMoves[edges++] = this.toSide[other] + 1;
        }
      }
      this.firstEdge[state + 1] = edges;
    }
  }

  fewestMoves(blank: number, piece: number, target: number): number {
    if (piece === target) return 0;
    const { best, queue, firstEdge, edgeEnd, edgeMoves } = this;
    best.fill(FAR);
    queue.clear(leastMoves(piece, target) - LEAST_EDGE);
    this.walkBlank(blank, piece);
    for (let side = 0; side < 4; side++) {
      const state = afterSlide(piece, side);
      if (this.toSide[side] === FAR || !this.leadsTo(state, target)) continue;
      best[state] = this.toSide[side] + 1 + leastMoves(state >> 2, target);
      queue.push(state, best[state]);
    }
    for (let state = queue.pop(); state >= 0; state = queue.pop()) {
      if (queue.key > best[state]) continue;
      if (state >> 2 === target) return queue.key;
      const moves = queue.key - leastMoves(state >> 2, target);
      for (let edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
        const next = edgeEnd[edge];
        const estimate = moves + edgeMoves[edge] + leastMoves(next >> 2, target);
        if (estimate >= best[next]) continue;
        best[next] = estimate;
        queue.push(next, estimate);
      }
    }
    return -1;
  }

  private leadsTo(state: number, cell: number): boolean {
    return [0, 1, 2, 3].some((side) => this.find(cell * 4 + side) === this.find(state));
  }

  private join(one: number, other: number): void {
    this.leader[this.find(one)] = this.find(other);
  }

  private find(state: number): number {
    const { leader } = this;
    let root = state;
    for (; leader[root] !== root; root = leader[root]) leader[root] = leader[leader[root]];
    return root;
  }

  /** Fills `toSide` with the moves that bring the blank to each side of the piece. It stops once all are known. */
  private walkBlank(blank: number, piece: number): void {
    const { walked, cells, toSide, unwalked } = this;
    walked.set(unwalked);
    walked[piece] = 0;
    walked[blank] = 0;
    cells[0] = blank;
    for (let done = 0, found = 1; done < found; done++) {
      if ((walked[piece - WIDTH] | walked[piece + 1] | walked[piece + WIDTH] | walked[piece - 1]) >= 0) break;
      const cell = cells[done];
      for (let side = 0; side < 4; side++) {
        const next = cell + STEP[side];
        if (walked[next] >= 0) continue;
        walked[next] = walked[cell] + 1;
        cells[found++] = next;
      }
    }
    for (let side = 0; side < 4; side++) {
      const cell = piece + STEP[side];
      toSide[side] = unwalked[cell] === 0 || walked[cell] < 0 ? FAR : walked[cell];
    }
  }
}

function afterSlide(piece: number, side: number): number {
  return (piece + STEP[side]) * 4 + (side ^ 2);
}

function leastMoves(cell: number, target: number): number {
  return LEAST_EDGE * (Math.abs((cell >> 5) - (target >> 5)) + Math.abs((cell & 31) - (target & 31)));
}
