1) It's a Cram test:

  $ echo ')'
  )
