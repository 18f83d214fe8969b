// Keeps to the routes that are shortest with no help, and only then hands out the passengers.
#include "solver.h"

struct ShortestRoute : Solver {
  bool worthTaking(int town, const Arc& arc) override { return minutes[0][town] + arc.length <= minutes[0][arc.to]; }
};

int main() { return ShortestRoute().run(); }
