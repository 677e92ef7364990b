<template>
  <button @click="save(draft">Save</button>
  <button @click="close()">Close</button>
</template>
