// Takes the four sideways faces for one state, though they tip over in different ways.
#include "solver.h"

struct Sideways : Solver {
  bool& marked(int state) override { return marks[state % 6 < UP ? state - state % 6 : state]; }
};

int main() { return Sideways().run(); }
