// Clears the distances once, not for each query.
#include "solver.h"

struct StaleDistances : Solver {
  bool cleared = false;

  void forgetDistances() override {
    if (!cleared) Solver::forgetDistances();
    cleared = true;
  }
};

int main() { return StaleDistances().run(); }
