version: 1
title: The Knight's Walk
timeLimit: 1s
memoryLimit: 256MB
outputOnly: true

scoring: sum
tests:
  - random n=5 m=8
  - random n=6 m=6
  - random n=7 m=5
  - random n=8 m=8

solutions:
  wrong/first-move.ts: PA
