// Lets the robot start out facing any way.
#include "solver.h"

struct AnyHeading : Solver {
  void begin(State start) override {
    for (start.heading = 0; start.heading < 4; start.heading++) visit(start);
  }
};

int main() { return AnyHeading().run(); }
