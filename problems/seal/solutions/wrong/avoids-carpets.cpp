// Keeps off the carpets altogether, though five of the faces are clean.
#include "solver.h"

struct AvoidsCarpets : Solver {
  bool allowed(char square, int) override { return square == '.'; }
};

int main() { return AvoidsCarpets().run(); }
