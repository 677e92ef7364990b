jobs:
  - run: |
      case $1 in a) echo "one ;; esac

      [ not: a list
    note: >-2
        'twas {
  - last: [a, b]
