// Keeps the suspects that are equally far from both caves, which only a cycle of odd length shows.
#include "solver.h"

struct KeepsTies : Solver {
  bool agrees(int suspect, int cave, int reply) override { return distance[reply][suspect] <= distance[cave][suspect]; }
};

int main() { return KeepsTies().run(); }
