local M = {}

function M.sorted(items)
  table.sort(items, function(a, b)
    return #a.name < #b.name
  end
  return items
end

function M.first(items)
  return M.sorted(items)[1]
end

return M
