# Copy into .gitlab-ci.yml. The runners with this tag need clt and the driver under test.
default:
  tags: [opencl]

stages: [test, report]

shard:
  stage: test
  parallel: 4
  script:
    - clt run specs/ --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --allow-empty --json "shards/$CI_NODE_INDEX.jsonl"
  artifacts:
    when: always
    paths: [shards/]
    expire_in: 1 week

# Runs after failed shards too, and fails if a shard left no whole result file.
report:
  stage: report
  when: always
  script:
    - clt report shards/*.jsonl --json results.jsonl --junit junit.xml --html report.html
  artifacts:
    when: always
    expose_as: clt report
    paths: [report.html, results.jsonl]
    reports:
      junit: junit.xml
