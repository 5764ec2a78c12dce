# Copy into .github/workflows/, and set the repository variable CLT_GIT_URL to where you get clt from.
name: OpenCL tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - run: sudo apt-get update && sudo apt-get install -y ocl-icd-opencl-dev
      - run: cargo install --locked --git "$CLT_GIT_URL" --root . clt-cli
        env:
          CLT_GIT_URL: ${{ vars.CLT_GIT_URL }}
      - uses: actions/upload-artifact@v4
        with:
          name: clt
          path: bin/clt

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: clt
      - run: chmod +x clt && sudo apt-get update && sudo apt-get install -y pocl-opencl-icd
      - run: ./clt run specs/ --shard "$SHARD/$SHARDS" --allow-empty --json "shard-$SHARD.jsonl"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.jsonl

  # Runs after failed shards too, and fails if a shard left no whole result file. Make this the required check.
  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: chmod +x clt && sudo apt-get update && sudo apt-get install -y ocl-icd-libopencl1
      # Hosted runners differ in their CPUs, which PoCL names its device after.
      - run: ./clt report shard-*.jsonl --as-device PoCL --json results.jsonl --html report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            results.jsonl
            report.html
