<?xml version="1.0"?> it's (
<? if ($a) { ?> { <? } ?>
<script>
  <?php if ($a): ?>one(<?php else: ?>two(<?php endif ?>);
</script>
<!--
<script>old(</script>
-->
<?php
$text = <<<'RAW'
  {$not( code
  RAW . "${name} \{$x} {$a['b']}" . `ls (`;
__halt_compiler(); it's data (
