<h1><?= $title ?></h1>
<script>
  start(document.body;
</script>
