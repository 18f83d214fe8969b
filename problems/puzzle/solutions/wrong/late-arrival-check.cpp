// Gives up on a blank that cannot reach the piece, before asking whether the piece has to move at all.
#include "solver.h"

struct LateArrivalCheck : Solver {
  int answer(Query query) override {
    walk(query.blank, NOWHERE);
    return walked[query.piece] == infinity() ? -1 : Solver::answer(query);
  }
};

int main() { return LateArrivalCheck().run(); }
