name: Desktop bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python packaging/run.py --yes bundle
      - name: Check the database, the engine and Qt in the bundle
        run: dist/cube-suit-trainer/trainer check
      # An archive keeps the permissions and links that the upload would drop.
      - run: tar -czf cube-suit-trainer.tar.gz -C dist .
      - uses: actions/upload-artifact@v7
        with:
          name: cube-suit-trainer-${{ runner.os }}
          path: cube-suit-trainer.tar.gz
