// Walks where the needle points, one tunnel for each visit.
#include "solver.h"

struct FollowsNeedle : Solver {
  int choose() override { return lastReply; }
};

int main() { return FollowsNeedle().run(); }
