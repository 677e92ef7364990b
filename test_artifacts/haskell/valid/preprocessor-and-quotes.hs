{-# LANGUAGE CPP, DataKinds, TemplateHaskell #-}
module A
#if MIN_VERSION_base(4,9,0)
  ( new
#else
  ( old
#endif
  ) where

#define OPEN ( \
  it's
#if 0
it's prose (
#endif
type Kinds = '[ '(Int, Bool)]
names = ('foldl', ''Int, f' '(' '\'' '"')
text = "one ( \
       \" ++ "\^\"
evens = [x|x<-[1 ..], even x]
code = [e|(1, "|] (")|]
page = [Text.html|<a href="(">it's|]
