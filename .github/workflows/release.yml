# Builds and tries the release on each system. It publishes nothing: the files stay with the run.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  release:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, jdk: temurin }
          - { runner: ubuntu-24.04-arm, jdk: temurin }
          - { runner: macos-15-intel, jdk: temurin }
          - { runner: macos-15, jdk: temurin }
          - { runner: windows-2025, jdk: temurin }
          - { runner: windows-11-arm, jdk: microsoft }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-java@v5
        with: { distribution: "${{ matrix.jdk }}", java-version: 25 }
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: scripts/test-here
      # A test that fails on a new system should not hide whether the release works there.
      - id: build
        if: ${{ !cancelled() }}
        run: scripts/release
      - if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: node src/release/try.mjs target/release
      - uses: actions/upload-artifact@v4
        with: { name: "mcpswap-${{ matrix.runner }}", path: target/release }
