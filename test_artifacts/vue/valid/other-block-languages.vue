<template lang="pug">
p.note 1) it's less <than that
</template>
<style lang="scss">
// don't close this {
.note { color: red; }
</style>
