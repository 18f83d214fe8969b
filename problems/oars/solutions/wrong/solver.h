// A right solution, cut into the decisions that people get wrong. Each file beside it overrides one of them.
#pragma once
#include <cstdio>

const int TOWNS = 1001, ARCS = 10001, LAYERS = 21;
const double NEVER = 1e18;

struct Arc {
  int to, length, next;
};

// minutes[t][v] is the time to town v with t passengers tired. Arcs count from 1.
static double minutes[LAYERS][TOWNS];
static Arc arcs[ARCS];
static int firstArc[TOWNS];

struct Solver {
  int towns = 0, passengers = 0;

  virtual int mostAtOnce() { return passengers; }
  virtual double after(double start, int length, int rowers) { return start + double(length) / rowers; }
  virtual bool worthTaking(int, const Arc&) { return true; }
  virtual void print(double answer) { std::printf("%.10f\n", answer); }

  void settleLayer(int tired) {
    bool settled[TOWNS] = {};
    minutes[tired][1] = 0;
    for (;;) {
      int town = 0;
      for (int other = 1; other <= towns; other++) {
        if (!settled[other] && minutes[tired][other] < minutes[tired][town]) town = other;
      }
      if (town == 0) return;
      settled[town] = true;
      for (int id = firstArc[town]; id; id = arcs[id].next) {
        for (int rowing = 0; rowing <= mostAtOnce() && tired + rowing <= passengers; rowing++) {
          double time = after(minutes[tired][town], arcs[id].length, rowing + 1);
          double& best = minutes[tired + rowing][arcs[id].to];
          if (time < best && worthTaking(town, arcs[id])) best = time;
        }
      }
    }
  }

  int run() {
    int canals, count = 0;
    if (std::scanf("%d %d %d", &towns, &canals, &passengers) != 3) return 1;
    for (int u, v, length; std::scanf("%d %d %d", &u, &v, &length) == 3;) {
      arcs[++count] = {v, length, firstArc[u]};
      firstArc[u] = count;
      arcs[++count] = {u, length, firstArc[v]};
      firstArc[v] = count;
    }
    for (auto& layer : minutes) {
      for (double& time : layer) time = NEVER;
    }
    for (int tired = 0; tired <= passengers; tired++) settleLayer(tired);
    print(minutes[passengers][towns]);
    return 0;
  }
};
