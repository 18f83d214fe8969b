// Lets the blank cross the piece on its way from one side to another.
#include "solver.h"

struct ThroughPieceInTable : Solver {
  int wallInTable(int) override { return NOWHERE; }
};

int main() { return ThroughPieceInTable().run(); }
