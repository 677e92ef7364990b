<feed xmlns:m="urn:m">
  <link>one</link>
  <script><m:step-1.a/>it's (open</script>
  <br>two</br
  >
</feed>
