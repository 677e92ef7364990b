module Stats (mean, spread) where

import Data.List (foldl')

mean :: [Double] -> Double
mean xs = total / count
  where
    total = foldl' (\acc x' -> acc + x' 0 xs
    count = fromIntegral (length xs)

spread :: [Double] -> Double
spread xs = maximum xs - minimum xs
