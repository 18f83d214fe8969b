// Mixes up east and west.
#include "solver.h"

struct EastForWest : Solver {
  int headingOf(char letter) override { return letter == 'E' ? WEST : letter == 'W' ? EAST : Solver::headingOf(letter); }
};

int main() { return EastForWest().run(); }
