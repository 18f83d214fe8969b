version: 1
title: TITLE
timeLimit: 1s
memoryLimit: 256MB

graders:
  cpp: [attachments/grader.cpp, attachments/stretch.h]
  python: { files: [attachments/grader.py], entry: grader.py, solutionName: solution.py }

subtasks:
  - name: small
    points: 40
    bounds: { n: ..1000 }
    tests:
      - { use: random n=..10, count: 2 }
      - extreme n=1 sign=negative
      - random n=1000
  - name: large
    points: 60
    includes: [small]
    tests:
      - random n=200000
      - extreme sign=positive

solutions:
  wrong/narrow-sum.cpp: WA
