export function Badge({ n, max }) {
  if (n <max && max> 0) return <><b>it's {n}</b><br /></>;
  return <Ui.Icon render={() => <i>full]</i>} {...rest} />;
}
