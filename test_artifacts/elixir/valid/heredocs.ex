defmodule A do
  @doc ~S"""
  1) it's a 3" nail #{
  """
  def show(map) do
    """
    value (#{Map.get(map, "}", "it's")}
    """
  end
end
