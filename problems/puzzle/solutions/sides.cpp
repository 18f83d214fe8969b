// Dijkstra's algorithm over (cell of the piece, side that the blank is on). See editorial.md.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <queue>
#include <vector>

// A frame of fixed cells surrounds the board.
const int WIDTH = 32, CELLS = WIDTH * WIDTH, FAR = 1000000000;
const int STEP[4] = {-WIDTH, 1, WIDTH, -1};

bool movable[CELLS];
int around[CELLS][4][4];

// The moves that bring the blank to each side of the piece, which stays where it is.
void walkBlank(int blank, int piece, int toSide[4]) {
  int distance[CELLS], order[CELLS], count = 0;
  std::fill(distance, distance + CELLS, FAR);
  distance[blank] = 0;
  order[count++] = blank;
  for (int i = 0; i < count; i++) {
    for (int step : STEP) {
      int next = order[i] + step;
      if (!movable[next] || next == piece || distance[next] != FAR) continue;
      distance[next] = distance[order[i]] + 1;
      order[count++] = next;
    }
  }
  for (int side = 0; side < 4; side++) toSide[side] = distance[piece + STEP[side]];
}

int fewestMoves(int blank, int piece, int target) {
  if (piece == target) return 0;
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> heap;
  std::vector<int> best(CELLS * 4, FAR);
  auto reach = [&](int cell, int side, int moves) {
    if (moves >= best[cell * 4 + side]) return;
    best[cell * 4 + side] = moves;
    heap.push({moves, cell * 4 + side});
  };
  int toSide[4];
  walkBlank(blank, piece, toSide);
  for (int side = 0; side < 4; side++) reach(piece, side, toSide[side]);
  while (!heap.empty()) {
    int moves = heap.top().first, cell = heap.top().second / 4, side = heap.top().second % 4;
    heap.pop();
    if (moves > best[cell * 4 + side]) continue;
    if (cell == target) return moves;
    reach(cell + STEP[side], side ^ 2, moves + 1);
    for (int other = 0; other < 4; other++) reach(cell, other, moves + around[cell][side][other]);
  }
  return -1;
}

int readInt() {
  int value = 0;
  return std::scanf("%d", &value) == 1 ? value : 0;
}

int readCell() {
  int row = readInt();
  return row * WIDTH + readInt();
}

int main() {
  int rows = readInt(), columns = readInt(), queries = readInt();
  for (int row = 1; row <= rows; row++) {
    for (int column = 1; column <= columns; column++) movable[row * WIDTH + column] = readInt();
  }
  for (int cell = 0; cell < CELLS; cell++) {
    for (int side = 0; movable[cell] && side < 4; side++) {
      if (movable[cell + STEP[side]]) walkBlank(cell + STEP[side], cell, around[cell][side]);
    }
  }
  while (queries--) {
    int blank = readCell(), piece = readCell(), target = readCell();
    std::printf("%d\n", fewestMoves(blank, piece, target));
  }
}
