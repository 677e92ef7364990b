export function Summary({ open, lines }: Props) {
  return (
    <aside>
      {open && (
        <>
          <h3>Summary</h3>
          <Lines<string> values={lines} />
      )}
    </aside>
  );
}
