// Overrides nothing and is accepted, which shows that each file beside it fails by its own mistake alone.
#include "solver.h"

int main() { return Solver().run(); }
