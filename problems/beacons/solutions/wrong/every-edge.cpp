// Plain breadth-first search, which looks at every tower in range of every tower.
#include "solver.h"

struct EveryEdge : Solver {
  void shine(int tower) override {
    for (int other = tower > range[tower] ? tower - range[tower] : 1; other <= towers; other++) {
      if (other > tower + range[tower]) break;
      if (litAt[other] < 0) light(other, litAt[tower] + 1);
    }
  }
};

int main() { return EveryEdge().run(); }
