<?xml version="1.0"?>
<catalog>
  <book id="1">
    <title>First</title>
  </book>
  <book id="2">
    <title>Second</Title>
  </book>
  <book id="3">
    <title>Third</title>
  </book>
</catalog>
