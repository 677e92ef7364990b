description: a sentence that lists
  * "one thing
  - [another
  and ends ]
below:
  text that starts below its key
  'and goes on
quoted: "spans
  two lines ["
"odd: key": &anchor !!seq [it's, "]", {a: "}", b: !!str '{'}]
? [complex, key]
: - - |2 # a header's comment
         "indented
alone:
  >
  'twas [
last: {a: 1,
  b: 2
  }
