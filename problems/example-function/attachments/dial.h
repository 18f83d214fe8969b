#pragma once

int fewest_presses(int n, int from, int to);
