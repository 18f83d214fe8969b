// Takes a carpet for bare floor.
#include "solver.h"

struct StainsCarpets : Solver {
  bool allowed(char square, int) override { return square == '.' || square == '~'; }
};

int main() { return StainsCarpets().run(); }
