// Prints the rolls as it traces them back.
#include "solver.h"

struct Backwards : Solver {
  void print(int length) override { std::fwrite(route, 1, length, stdout); }
};

int main() { return Backwards().run(); }
