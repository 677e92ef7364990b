<script setup lang="ts" generic="Row extends Map<string, Set<number>>">
const props = defineProps<{ row: Row }>();
const size = <number>props.row.size;
</script>
<template>
  <p v-if="size > 0">It's {{ size }} :)</p>
</template>
