<?php foreach ($rows as $row) { ?>
  <p>1) It's <?= $row["name"] ?> :}</p>
<?php } // a close tag ends this comment ?> don't (
<?php echo "?> {"; ?>
