<template>
  <code v-pre>{{ open ( it's raw }}</code>
</template>
