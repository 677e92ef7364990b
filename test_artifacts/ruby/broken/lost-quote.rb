def request(id)
  verb = "GET
  path = "/items/#{id}"
  [verb, path]
end
