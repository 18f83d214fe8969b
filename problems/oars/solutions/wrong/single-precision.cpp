// Keeps times in a float, which has about seven digits.
#include "solver.h"

struct SinglePrecision : Solver {
  double after(double start, int length, int rowers) override { return float(Solver::after(start, length, rowers)); }
};

int main() { return SinglePrecision().run(); }
