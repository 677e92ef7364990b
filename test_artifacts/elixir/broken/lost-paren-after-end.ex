defmodule Tally do
  @moduledoc """
  Counts a text's words :)
  """

  def count(text) do
    text
    |> String.split(~r/[\s(]+/)
    |> Enum.reduce(%{}, fn word, acc ->
      Map.update(acc, word, 1, &(&1 + 1))
    end
  end

  def size(text), do: map_size(count(text))
end
