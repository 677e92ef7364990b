env:
  REF: ${{ github.ref }}
  NAME: "demo
  MODE: "fast"
