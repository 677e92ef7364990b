const app = createApp();

app.get("/items", async (req, res) => {
  const items = await store.list();
  res.json(items);
};

app.post("/items", async (req, res) => {
  const item = await store.add(req.body);
  res.status(201).json(item);
});

app.listen(port);
