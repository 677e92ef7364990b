{if $user}it's {{ not Go's{/if}
