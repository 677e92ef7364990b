export function Timer({ running }: { running: boolean }) {
  const [ticks, setTicks] = useState<number>(0);

  useEffect(() => {
    if (!running) {
      setTicks(0);
      return;
    const id = setInterval(() => setTicks((t) => t + 1), 1000);
    return () => clearInterval(id);
  }, [running]);

  return <span>It's been {ticks}s</span>;
}
