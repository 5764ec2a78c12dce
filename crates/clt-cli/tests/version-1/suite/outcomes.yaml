name: judged
matrix:
  CASE: [known, unknown, flaky, unrun, mended, elsewhere]
check: '"${CASE}" == "mended"'
