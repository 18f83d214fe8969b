// Fetches the blank even when the piece is on the target already.
#include "solver.h"

struct NoArrivalCheck : Solver {
  int answer(Query query) override { return search(query); }
};

int main() { return NoArrivalCheck().run(); }
