<template>
  <Input :rows="{ a: [1] }" @click="go() // it's fine" #default="{ row }" title="it's (">text</Input>
  <br>
  <p :class='["a", `b${c}`]' v-else-if="a<b">{{ a < b ? "}}" : { c: 1 }.c }} {</p>
  <textarea><div></textarea>
</template>
<docs>
It's <not> markup (
</docs>
<style lang="stylus">
// it's (
</style>
