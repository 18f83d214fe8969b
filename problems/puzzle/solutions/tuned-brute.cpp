// Breadth-first search over (piece, blank), tuned with packed states and flat arrays. The last subtask must stop it.
#include <cstdio>
#include <cstring>

const int WIDTH = 32, CELLS = WIDTH * WIDTH;

// A state is piece * CELLS + blank. Those with the blank on a fixed cell start out closed, which saves a test.
unsigned char closedAtFirst[CELLS], closed[CELLS * CELLS];
int states[CELLS * CELLS];

int fewestMoves(int blank, int piece, int target) {
  if (piece == target) return 0;
  for (int cell = 0; cell < CELLS; cell++) {
    std::memcpy(closed + cell * CELLS, closedAtFirst, CELLS);
    closed[cell * CELLS + cell] = 1;
  }
  int head = 0, tail = 0;
  auto push = [&](int state) {
    if (closed[state]) return;
    states[tail++] = state;
    closed[state] = 1;
  };
  push(piece * CELLS + blank);
  for (int moves = 1; head < tail; moves++) {
    for (int levelEnd = tail; head < levelEnd; head++) {
      unsigned state = states[head];
      push(state - 1);
      push(state + 1);
      push(state - WIDTH);
      push(state + WIDTH);
      int at = state / CELLS, hole = state % CELLS, gap = at > hole ? at - hole : hole - at;
      if (gap != 1 && gap != WIDTH) continue;
      if (hole == target) return moves;
      push(hole * CELLS + at);
    }
  }
  return -1;
}

int main() {
  int rows, columns, queries;
  if (std::scanf("%d %d %d", &rows, &columns, &queries) != 3) return 1;
  std::memset(closedAtFirst, 1, CELLS);
  for (int i = 0, value; i < rows * columns && std::scanf("%d", &value) == 1; i++) {
    closedAtFirst[(i / columns + 1) * WIDTH + i % columns + 1] = !value;
  }
  for (int ex, ey, sx, sy, tx, ty; std::scanf("%d %d %d %d %d %d", &ex, &ey, &sx, &sy, &tx, &ty) == 6;) {
    std::printf("%d\n", fewestMoves(ex * WIDTH + ey, sx * WIDTH + sy, tx * WIDTH + ty));
  }
}
