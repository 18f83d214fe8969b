// Looks for the target only after a command, so it misses a robot that starts there.
#include "solver.h"

struct NeverAtStart : Solver {
  bool arrived(State state) override { return state.seconds > 0 && Solver::arrived(state); }
};

int main() { return NeverAtStart().run(); }
