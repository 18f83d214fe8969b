version: 1
title: Spare Oars
timeLimit: 1s
memoryLimit: 256MB
checker: float:1e-8

subtasks:
  - name: small
    points: 30
    bounds: { n: ..8 }
    tests:
      - delta n=2 k=20 most=1
      - delta n=8 extra=0 k=0 least=1000000
      - { use: delta n=8, count: 2 }
      - { use: delta n=7 extra=3 k=3 most=20, count: 2 }
      - { use: river n=8 extra=3 span=5, count: 3 }
  - name: large
    points: 70
    includes: [small]
    tests:
      - delta k=20
      - delta extra=0 k=20 least=900000
      - river extra=0 k=7
      - river k=1
      - river k=20

solutions:
  wrong/control.cpp: AC
  wrong/one-at-a-time.cpp: WA
  wrong/shortest-route.cpp: WA
  wrong/single-precision.cpp: WA
  wrong/six-digits.cpp: WA
  wrong/whole-minutes.cpp: WA
