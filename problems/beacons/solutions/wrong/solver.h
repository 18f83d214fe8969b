// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

const int MOST = 500000;
static int range[MOST + 1], litAt[MOST + 1], queue[MOST + 1];

struct Solver {
  int towers = 0, start = 0, first = 0, last = 0, queued = 0;

  virtual void shine(int tower) {
    shineWest(tower);
    shineEast(tower);
  }

  void shineWest(int tower) {
    while (first > 1 && first > tower - range[tower]) light(--first, litAt[tower] + 1);
  }

  void shineEast(int tower) {
    while (last < towers && last < tower + range[tower]) light(++last, litAt[tower] + 1);
  }

  void light(int tower, int minute) {
    litAt[tower] = minute;
    queue[queued++] = tower;
  }

  int run() {
    if (std::scanf("%d %d", &towers, &start) != 2) return 1;
    for (int tower = 1; tower <= towers && std::scanf("%d", &range[tower]) == 1; tower++) litAt[tower] = -1;
    first = last = start;
    light(start, 0);
    for (int next = 0; next < queued; next++) shine(queue[next]);
    for (int tower = 1; tower <= towers; tower++) std::printf("%d%c", litAt[tower], tower < towers ? ' ' : '\n');
    return 0;
  }
};
