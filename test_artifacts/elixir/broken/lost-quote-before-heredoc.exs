write("notes.txt, fn ->
  """
  text
  """
end)
