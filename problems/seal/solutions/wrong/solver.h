// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

// Faces 0 to 3 look north, east, south and west. A state is 6 * square + face, in a hall with an empty frame.
const int UP = 4, DOWN = 5, WIDTH = 302, STATES = WIDTH * WIDTH * 6;
const int STEP[4] = {-WIDTH, 1, WIDTH, -1};

static char hall[WIDTH * WIDTH], lastRoll[STATES], route[STATES];
static bool marks[STATES];
static int previous[STATES], waiting[STATES];

struct Solver {
  int head = 0, tail = 0;

  virtual bool allowed(char square, int face) { return square == '.' || (square == '~' && face != DOWN); }
  virtual bool& marked(int state) { return marks[state]; }
  virtual int take() { return waiting[head++]; }

  // The rolls come last first.
  virtual void print(int length) {
    while (length--) std::putchar(route[length]);
  }

  static int rolled(int face, int way) {
    return face == UP ? way : face == way ? DOWN : face == DOWN ? way ^ 2 : face == (way ^ 2) ? UP : face;
  }

  int run() {
    int rows, columns, sr, sc, tr, tc;
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 1; row <= rows; row++) {
      if (std::scanf("%300s", hall + row * WIDTH + 1) != 1) return 1;
    }
    if (std::scanf("%d %d %d %d", &sr, &sc, &tr, &tc) != 4) return 1;
    int start = (sr * WIDTH + sc) * 6 + UP, goal = (tr * WIDTH + tc) * 6 + DOWN;
    marked(start) = true;
    waiting[tail++] = start;
    while (head < tail) {
      int state = take();
      for (int way = 0; way < 4; way++) {
        int square = state / 6 + STEP[way], face = rolled(state % 6, way), next = square * 6 + face;
        if (!allowed(hall[square], face) || marked(next)) continue;
        marked(next) = true;
        previous[next] = state;
        lastRoll[next] = "NESW"[way];
        waiting[tail++] = next;
      }
    }
    int length = 0;
    for (int state = goal; lastRoll[state]; state = previous[state]) route[length++] = lastRoll[state];
    if (length == 0) std::printf("-1");
    print(length);
    std::putchar('\n');
    return 0;
  }
};
