{-# LANGUAGE QuasiQuotes #-}
module A where

note :: String
note = [r|1) it's a 3" nail {
|]
