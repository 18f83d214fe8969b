// Ends a move at a state that it has seen, as if that were an obstacle.
#include "solver.h"

struct StopsAtMarks : Solver {
  void advance(State state) override {
    for (int points = 1; points <= 3; points++) {
      if (!usable(state.ahead(points)) || marked(state.ahead(points))) break;
      visit(state.ahead(points));
    }
  }
};

int main() { return StopsAtMarks().run(); }
