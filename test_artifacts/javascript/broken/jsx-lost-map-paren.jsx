export function List({ items }) {
  return (
    <section>
      <p>Here's the list:</p>
      <ul>
        {items.map((item) => (
          <li key={item.id}>{item.name}</li>
        )}
      </ul>
      <footer>{items.length} items</footer>
    </section>
  );
}
