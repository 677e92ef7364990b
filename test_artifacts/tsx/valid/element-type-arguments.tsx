export function Page() {
  const [rows] = useState<Array<Row>>([]);
  return <Table<Row, Map<string, () => void>> rows={rows}>it's empty</Table>;
}
