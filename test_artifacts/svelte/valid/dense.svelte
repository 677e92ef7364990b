<svelte:head><title>{name}'s page</title></svelte:head>
<svg><circle r=5/></svg>
<textarea><div> {text}</textarea>
<ul>
  {#each rows as { id, tags: [first] } (id)}
    <li>{id}
  {:else}
    <li>None :)
  {/each}
</ul>
{#await load() then value}{/* it's */ value}{:catch}<Input>it's</Input>{/await}
