// Looks at one of the four squares around a point.
#include "solver.h"

struct OneSquare : Solver {
  bool clear(int row, int column) override { return !obstacle[row][column]; }
};

int main() { return OneSquare().run(); }
