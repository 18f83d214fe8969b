// Never drives to a point twice, though it may pay to arrive there with another heading.
#include "solver.h"

struct MarksPoints : Solver {
  bool reached[SIDE][SIDE] = {};

  void advance(State state) override {
    reached[state.row][state.column] = true;
    for (int points = 1; points <= 3 && usable(state.ahead(points)); points++) {
      State next = state.ahead(points);
      if (!reached[next.row][next.column]) visit(next);
      reached[next.row][next.column] = true;
    }
  }
};

int main() { return MarksPoints().run(); }
