// Looks only at the two outermost burning towers, though one between them may be seen from further.
#include "solver.h"

struct EndsOnly : Solver {
  void shine(int tower) override {
    if (tower == first || tower == last) Solver::shine(tower);
  }
};

int main() { return EndsOnly().run(); }
