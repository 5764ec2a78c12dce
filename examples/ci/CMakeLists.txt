# Runs clt's shards as CTest tests, and merges them in one more:
#   cmake -S examples/ci -B build -DCLT_SPECS="$PWD/specs" && ctest --test-dir build -j 4 --output-on-failure
cmake_minimum_required(VERSION 3.20)
project(opencl_tests NONE)
enable_testing()

find_program(CLT clt REQUIRED)
set(CLT_SPECS "${PROJECT_SOURCE_DIR}/../../specs" CACHE PATH "The specs to run")
set(CLT_SHARDS 4 CACHE STRING "How many tests to split them into")

foreach(shard RANGE 1 ${CLT_SHARDS})
  # CTest decides how many shards run at once, so each takes one job.
  add_test(NAME clt.shard.${shard}
           COMMAND "${CLT}" run "${CLT_SPECS}" --shard ${shard}/${CLT_SHARDS} --allow-empty -j 1 --json shard-${shard}.jsonl)
  set_tests_properties(clt.shard.${shard} PROPERTIES FIXTURES_REQUIRED clt)
  list(APPEND results shard-${shard}.jsonl)
endforeach()

# A fixture's clean-up runs after its tests, whether or not they passed.
add_test(NAME clt.report COMMAND "${CLT}" report ${results} --junit junit.xml --html report.html)
set_tests_properties(clt.report PROPERTIES FIXTURES_CLEANUP clt)
