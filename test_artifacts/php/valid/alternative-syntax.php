<?php if ($user): ?>
<div class="in">
<?php else: ?>
<div class="out">
<?php endif; ?>
</div>
<?php echo "done";
