// Takes the first arrival in a plain queue as the shortest, though the edges differ in length.
#include "solver.h"

struct FirstArrival : Solver {
  bool improves(int state, int) override { return best[state] == infinity(); }
};

int main() { return FirstArrival().run(); }
