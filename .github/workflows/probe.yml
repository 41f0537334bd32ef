name: Probe the newest runtimes

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  probe:
    strategy:
      fail-fast: false
      matrix:
        target: [claude, codex, copilot, gemini, opencode, qwen, kilo, pi, cline]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Let the runtimes have a network namespace
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Fail if a cell of the boundary has moved, or a switch no longer arrives
        run: npm run test:runtimes -- probe.wire switch.wire -t "\b$TARGET\b"
        env:
          TARGET: ${{ matrix.target }}
          XCAF_NEWEST_RUNTIMES: "1"
