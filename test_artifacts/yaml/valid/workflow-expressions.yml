jobs:
  build:
    if: ${{ !contains(github.event.head_commit.message, '[skip') }}
    steps:
      - name: Don't cache (yet
        run: echo "${{ format('{{{0}', matrix.os) }}"
