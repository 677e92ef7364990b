int run(const char *query);

int load() {
  const char *query = R"sql(
    select name from users
    where id in (1, 2)
  )";
  return run(query);
}

int main() {
  return load();
}
