<script lang="ts" generics="Item extends Array<{ id: number }>">
  let { item }: { item: Item } = $props();
</script>
{#snippet cell(x)}<i>{x.id}'s</i>{/snippet}
{@render cell(item[0])}
