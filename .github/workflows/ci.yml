name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version: stable
      - uses: actions/cache@v4
        with:
          path: .corpus*
          key: corpus-${{ hashFiles('testdata/*.tsv') }}
      - run: go run ./internal/corpus/download
      - run: bash .ci/run
