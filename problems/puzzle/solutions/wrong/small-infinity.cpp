// Takes 100,000 for more than any answer. On a long ring the blank goes all the way round for every step.
#include "solver.h"

struct SmallInfinity : Solver {
  int infinity() override { return 100000; }
};

int main() { return SmallInfinity().run(); }
