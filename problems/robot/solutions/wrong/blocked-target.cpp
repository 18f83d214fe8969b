// Takes for granted that the robot fits on the target.
#include "solver.h"

struct BlockedTarget : Solver {
  bool clear(int row, int column) override {
    return (row == targetRow && column == targetColumn) || Solver::clear(row, column);
  }
};

int main() { return BlockedTarget().run(); }
