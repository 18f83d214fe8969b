// Divides two integers.
#include "solver.h"

struct WholeMinutes : Solver {
  double after(double start, int length, int rowers) override { return start + length / rowers; }
};

int main() { return WholeMinutes().run(); }
