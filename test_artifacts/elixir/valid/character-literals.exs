defmodule A do
  def opener?(c), do: c in [?(, ?[, ?{]
  def mark?(c), do: (c == ?" or c == ?#)
  def any?(list), do: Enum.any?(list, &opener?/1)
end
