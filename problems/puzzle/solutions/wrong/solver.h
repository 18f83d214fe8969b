// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

const int WIDTH = 32, CELLS = WIDTH * WIDTH, STATES = CELLS * 4, NOWHERE = 0;
const int STEP[4] = {-WIDTH, 1, WIDTH, -1};

struct Query {
  int blank, piece, target;
};

// A state is 4 * (cell of the piece) + (side that the blank is on). Distances are relaxed until none improves.
struct Solver {
  int rows = 0, columns = 0;
  bool movable[CELLS] = {}, waiting[STATES] = {};
  int walked[CELLS], around[STATES][4], best[STATES];
  int queue[STATES], head = 0, size = 0;

  virtual int infinity() { return 1000000000; }
  virtual int stored(int moves) { return moves; }
  virtual int wallInTable(int piece) { return piece; }
  virtual int wallAtStart(int piece) { return piece; }
  virtual bool improves(int state, int moves) { return moves < best[state]; }

  virtual void readSize() {
    rows = readInt();
    columns = readInt();
  }

  virtual void forgetDistances() {
    for (int& moves : best) moves = infinity();
  }

  virtual int answer(Query query) { return query.piece == query.target ? 0 : search(query); }

  int search(Query query) {
    forgetDistances();
    walk(query.blank, wallAtStart(query.piece));
    for (int side = 0; side < 4; side++) reach(query.piece * 4 + side, walked[query.piece + STEP[side]]);
    for (; size > 0; size--, head = (head + 1) % STATES) {
      int state = queue[head], cell = state / 4, side = state % 4;
      waiting[state] = false;
      reach((cell + STEP[side]) * 4 + (side ^ 2), best[state] + 1);
      for (int other = 0; other < 4; other++) reach(cell * 4 + other, best[state] + around[state][other]);
    }
    int fewest = infinity();
    for (int side = 0; side < 4; side++) {
      if (best[query.target * 4 + side] < fewest) fewest = best[query.target * 4 + side];
    }
    return fewest < infinity() ? stored(fewest) : -1;
  }

  void reach(int state, int moves) {
    if (moves >= infinity() || !improves(state, moves)) return;
    best[state] = moves;
    if (!waiting[state]) queue[(head + size++) % STATES] = state;
    waiting[state] = true;
  }

  // Fills `walked` with the blank's distance to every cell.
  void walk(int from, int wall) {
    const int unseen = infinity();
    for (int& moves : walked) moves = unseen;
    int cells[CELLS] = {from};
    walked[from] = 0;
    for (int done = 0, found = 1; done < found; done++) {
      for (int step : STEP) {
        int cell = cells[done] + step;
        if (movable[cell] && cell != wall && walked[cell] == unseen) {
          walked[cell] = walked[cells[done]] + 1;
          cells[found++] = cell;
        }
      }
    }
  }

  int run() {
    readSize();
    int queries = readInt();
    for (int i = 0; i < rows * columns; i++) movable[(i / columns + 1) * WIDTH + i % columns + 1] = readInt();
    for (int state = 0; state < STATES; state++) {
      int piece = state / 4, blank = piece + STEP[state % 4];
      if (!movable[piece] || !movable[blank]) continue;
      walk(blank, wallInTable(piece));
      for (int side = 0; side < 4; side++) around[state][side] = walked[piece + STEP[side]];
    }
    while (queries--) std::printf("%d\n", answer(Query{readCell(), readCell(), readCell()}));
    return 0;
  }

  static int readInt() {
    int value;
    return std::scanf("%d", &value) == 1 ? value : 0;
  }

  static int readCell() {
    int rowStart = readInt() * WIDTH;
    return rowStart + readInt();
  }
};
