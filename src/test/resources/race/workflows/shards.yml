# One job decides the next one's matrix, and a last one gathers the results.
name: Shards
on: pull_request
jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      shards: ${{ steps.split.outputs.shards }}
    steps:
      - id: split
        run: echo 'shards=[1,2,3]' >> "$GITHUB_OUTPUT"
  shard:
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - run: echo "shard ${{ matrix.shard }}"
  gate:
    if: always()
    needs: [plan, shard]
    runs-on: ubuntu-latest
    steps:
      - if: contains(needs.*.result, 'failure')
        run: exit 1
