version: 1
title: The Postcard
timeLimit: 1s
memoryLimit: 256MB
passes: 2

tests:
  - random route=1
  - { use: random route=20, count: 2 }
  - { use: random, count: 2 }

solutions:
  wrong/no-marker.ts: WA
