version: 1
title: TITLE
timeLimit: 1s
memoryLimit: 256MB

scoring: min
tests:
  - { use: random n=..8 a=..5, count: 3 }
  - random n=2 a=1
  - random n=2 a=1000000
  - random n=1000
  - random n=1000 a=..1000

solutions:
  wrong/same-position.ts: PA
