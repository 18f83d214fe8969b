// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

enum Heading { NORTH, EAST, SOUTH, WEST };
const int SIDE = 52;

struct State {
  int row, column, heading, seconds;

  State ahead(int points) const {
    int down = (heading == SOUTH) - (heading == NORTH), right = (heading == EAST) - (heading == WEST);
    return {row + down * points, column + right * points, heading, seconds + 1};
  }

  State turned(int quarters) const { return {row, column, (heading + quarters) % 4, seconds + 1}; }
};

struct Solver {
  int rows = 0, columns = 0, targetRow = 0, targetColumn = 0;
  // The square to the north-west of point (r, c) is obstacle[r][c].
  int obstacle[SIDE][SIDE] = {};
  bool marks[SIDE][SIDE][4] = {};
  State queue[SIDE * SIDE * 4];
  int queued = 0;

  virtual int longestMove() { return 3; }
  virtual int headingOf(char letter) { return letter == 'N' ? NORTH : letter == 'E' ? EAST : letter == 'S' ? SOUTH : WEST; }
  virtual bool inside(int row, int column) { return row > 0 && column > 0 && row < rows && column < columns; }
  virtual bool arrived(State state) { return state.row == targetRow && state.column == targetColumn; }
  bool& marked(State state) { return marks[state.row][state.column][state.heading]; }
  virtual void begin(State start) { visit(start); }

  virtual bool clear(int row, int column) {
    return !(obstacle[row][column] || obstacle[row][column + 1] || obstacle[row + 1][column] ||
             obstacle[row + 1][column + 1]);
  }

  virtual void turn(State state) {
    visit(state.turned(1));
    visit(state.turned(3));
  }

  virtual void advance(State state) {
    for (int points = 1; points <= longestMove() && usable(state.ahead(points)); points++) visit(state.ahead(points));
  }

  bool usable(State state) { return inside(state.row, state.column) && clear(state.row, state.column); }

  void visit(State state) {
    if (!marked(state)) queue[queued++] = state;
    marked(state) = true;
  }

  int search(State start) {
    begin(start);
    for (int next = 0; next < queued; next++) {
      if (arrived(queue[next])) return queue[next].seconds;
      turn(queue[next]);
      advance(queue[next]);
    }
    return -1;
  }

  int run() {
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int i = 0; i < rows * columns; i++) {
      if (std::scanf("%d", &obstacle[i / columns + 1][i % columns + 1]) != 1) return 1;
    }
    State start = {};
    char letter;
    if (std::scanf("%d %d %d %d %c", &start.row, &start.column, &targetRow, &targetColumn, &letter) != 5) return 1;
    start.heading = headingOf(letter);
    std::printf("%d", search(start));
    return 0;
  }
};
