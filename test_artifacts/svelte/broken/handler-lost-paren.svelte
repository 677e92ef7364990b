<script>
  let count = 0;
  function step(by) {
    count += by;
  }
</script>

<div class="counter">
  <button on:click={() => step(-1}>Less</button>
  <span>It's {count}</span>
  <button on:click={() => step(1)}>More</button>
</div>
