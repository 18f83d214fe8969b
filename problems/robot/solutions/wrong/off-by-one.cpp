// Has room for 49 points a side, counted from 0, so it loses the last row and column of the largest floor.
#include "solver.h"

struct OffByOne : Solver {
  bool inside(int row, int column) override { return row < 49 && column < 49 && Solver::inside(row, column); }
};

int main() { return OffByOne().run(); }
