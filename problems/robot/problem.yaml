version: 1
title: The Robot's Load
source: Luogu P1126; also UVa 314 and POJ 1376
timeLimit: 1s
memoryLimit: 128MB
checker: lines

tests:
  - scattered n=2 m=2
  - scattered n=2 m=50 obstacles=0 target=corner
  - scattered n=50 m=2 obstacles=0 target=corner
  - { use: scattered n=8 m=11, count: 4 }
  - { use: scattered n=12 m=9 target=start, count: 2 }
  - { use: scattered n=15 m=15 obstacles=2 target=blocked, count: 4 }
  - { use: scattered n=24 m=37 obstacles=8, count: 4 }
  - { use: scattered obstacles=4 target=corner, count: 4 }
  - { use: scattered obstacles=7 target=corner, count: 6 }
  - scattered obstacles=0 target=corner
  - scattered obstacles=30
  - { use: wall n=20 m=30, count: 2 }
  - warehouse gaps=0
  - { use: warehouse, count: 2 }
  - { use: warehouse n=41 gaps=40, count: 2 }

solutions:
  wrong/any-heading.cpp: WA
  wrong/blocked-target.cpp: WA
  wrong/control.cpp: AC
  wrong/east-for-west.cpp: WA
  wrong/four-steps.cpp: WA
  wrong/jumps.cpp: WA
  wrong/marks-points.cpp: WA
  wrong/never-at-start.cpp: WA
  wrong/off-by-one.cpp: WA
  wrong/on-the-border.cpp: WA
  wrong/one-square.cpp: WA
  wrong/quick-about-turn.cpp: WA
  wrong/stops-at-marks.cpp: WA
