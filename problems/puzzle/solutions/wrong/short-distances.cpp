// Keeps the answer in 16 bits.
#include "solver.h"

struct ShortDistances : Solver {
  int stored(int moves) override { return static_cast<unsigned short>(moves); }
};

int main() { return ShortDistances().run(); }
