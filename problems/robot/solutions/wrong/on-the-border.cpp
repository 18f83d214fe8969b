// Lets the robot stand on the border, half outside the room.
#include "solver.h"

struct OnTheBorder : Solver {
  bool inside(int row, int column) override { return row >= 0 && column >= 0 && row <= rows && column <= columns; }
};

int main() { return OnTheBorder().run(); }
