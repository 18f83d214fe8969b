// Lets the blank cross the piece on its first approach.
#include "solver.h"

struct ThroughPieceAtStart : Solver {
  int wallAtStart(int) override { return NOWHERE; }
};

int main() { return ThroughPieceAtStart().run(); }
