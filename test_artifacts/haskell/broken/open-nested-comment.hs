module Main where

{- Old version:
   {- slow path -}
   size = length . words


size :: String -> Int
size = length . lines

main :: IO ()
main = interact (show . size)
