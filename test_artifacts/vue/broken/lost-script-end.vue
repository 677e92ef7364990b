<script setup>
const count = ref(0);

<script>
export default {};
</script>
