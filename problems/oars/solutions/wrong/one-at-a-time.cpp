// Lets at most one passenger help on a canal.
#include "solver.h"

struct OneAtATime : Solver {
  int mostAtOnce() override { return 1; }
};

int main() { return OneAtATime().run(); }
