// Checks where a move ends, but not the points on the way.
#include "solver.h"

struct Jumps : Solver {
  void advance(State state) override {
    for (int points = 1; points <= 3; points++) {
      if (usable(state.ahead(points))) visit(state.ahead(points));
    }
  }
};

int main() { return Jumps().run(); }
