export const card = (title) => html`
  <section>
    <header>
      <h2>${title}</h2>
    <p>It's here</p>
  </section>
`;
