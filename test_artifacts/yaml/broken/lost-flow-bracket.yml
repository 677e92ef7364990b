name: Don't break the build
on:
  push:
    branches: [main, "release/*"
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        version: [18, 20]
    steps:
      - run: make test
