// Lets a tower shine only away from the start, though it may be seen beyond the other end of the stretch.
#include "solver.h"

struct OutwardsOnly : Solver {
  void shine(int tower) override {
    if (tower <= start) shineWest(tower);
    if (tower >= start) shineEast(tower);
  }
};

int main() { return OutwardsOnly().run(); }
