pattern = ~r/[(\/"]#{name(")")}/u
words = ~w(( it's \) ])a
raw = ~S|#{ " \| (| <> ~SQL[select (]
atoms = [:"a (", 'b #{c} [', ?\\, ?']
