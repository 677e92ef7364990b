const row = html`<li class="a ${on ? "b" : "c"}" @click=${() => go("(")}>it's<br>${items.map((i) => html`<b>${i}</b>`)}`;
const head = html`<div class="page"><main>`, foot = html`</main></div>`;
const named = html`<${Box} wide><h${level}>1) Title</h${level}><${Icon} /><//>`;
const raw = html`<style>a::after { content: "<b>"; }</style><!-- <i> --><p>\`code\`</p>`;
const half = html`<a href="`;
