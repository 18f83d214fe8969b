version: 1
title: TITLE
timeLimit: 1s
memoryLimit: 256MB
passes: 2

tests:
  - random x=0
  - random x=1000000000
  - { use: random x=10000000.., count: 2 }

solutions:
  wrong/decimal.ts: WA
