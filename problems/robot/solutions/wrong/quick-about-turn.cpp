// Turns to face any way in one second.
#include "solver.h"

struct QuickAboutTurn : Solver {
  void turn(State state) override {
    for (int quarters = 1; quarters < 4; quarters++) visit(state.turned(quarters));
  }
};

int main() { return QuickAboutTurn().run(); }
