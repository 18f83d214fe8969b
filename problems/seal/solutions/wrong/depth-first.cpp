// Finds a route whenever there is one, but seldom the shortest.
#include "solver.h"

struct DepthFirst : Solver {
  int take() override { return waiting[--tail]; }
};

int main() { return DepthFirst().run(); }
