# A GitHub Actions workflow for a game's repository: four shards, then one verdict.
# It expects the world in ai/, and the package from `make deb` in tools/.
name: soak
on: [push]
jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y ./tools/menace_*.deb
      - run: >
          menace soak ai --seeds 1..200 --bot bot
          --shard ${{ matrix.shard }}/4 --out shard-${{ matrix.shard }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}
  verdict:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y ./tools/menace_*.deb
      - uses: actions/download-artifact@v4
      - run: menace soak --merge shard-* --out soak --junit soak/junit.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: soak-report
          path: soak
