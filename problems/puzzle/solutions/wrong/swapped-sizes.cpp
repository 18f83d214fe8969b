// Reads the columns before the rows, which no square board shows.
#include "solver.h"

struct SwappedSizes : Solver {
  void readSize() override {
    columns = readInt();
    rows = readInt();
  }
};

int main() { return SwappedSizes().run(); }
