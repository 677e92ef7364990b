module A ((-->), (|--)) where

{- outer {- inner -} it's a comment ( -}
(-->) :: Bool -> Bool -> Bool
a --> b = (not a || b) -- 1) implication
(|--) :: Bool -> Bool -> Bool
a |-- b = (a --> b)
