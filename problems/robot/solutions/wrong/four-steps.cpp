// Moves up to four points in a second.
#include "solver.h"

struct FourSteps : Solver {
  int longestMove() override { return 4; }
};

int main() { return FourSteps().run(); }
