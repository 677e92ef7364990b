<!DOCTYPE note [
  <!ELEMENT note (#PCDATA | b)*>
  <!-- it's local ] -->
  <!ENTITY sign "<b>me</b> ]>">
]>
<note when="a > b">1) &sign;</note>
