// Prints six significant digits, as std::cout does unless told otherwise.
#include "solver.h"

struct SixDigits : Solver {
  void print(double answer) override { std::printf("%g\n", answer); }
};

int main() { return SixDigits().run(); }
