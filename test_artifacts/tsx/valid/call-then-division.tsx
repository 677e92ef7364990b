const Half = ({ n }: { n: number }) => (
  <Box a={n / 2} b={(n as number) / 4}><Gap size={n} /><Gap size={1} />{n}/{n}</Box>
);
