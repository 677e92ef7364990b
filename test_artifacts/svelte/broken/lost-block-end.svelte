{#each rows as row}
  {#if row.shown}
    <p>{row.name}</p>
{/each}
