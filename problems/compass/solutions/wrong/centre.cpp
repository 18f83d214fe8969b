// Visits the cave whose furthest suspect is nearest. That halves a distance, not the number of suspects.
#include "solver.h"

struct Centre : Solver {
  int combine(int cost, int way) override { return way > cost ? way : cost; }
};

int main() { return Centre().run(); }
