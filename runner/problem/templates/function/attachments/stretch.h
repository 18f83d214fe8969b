#pragma once
#include <vector>

long long best_stretch(const std::vector<int>& a);
