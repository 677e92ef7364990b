<template>
  <button @click="add">It's {{ count }}</button>
</template>

<script>
export default {
  data() {
    return { count: 0 };
  },
  methods: {
    add() {
      if (this.count < 10) {
        this.count += 1;
      this.$emit("change", this.count);
    },
  },
};
</script>
