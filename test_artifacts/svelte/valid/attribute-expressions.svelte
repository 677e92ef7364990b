<button on:click={() => (n = n > 3 ? 0 : n + 1)} class="btn {n ? "on" : "off"}">
  {`${n} (`}
</button>
