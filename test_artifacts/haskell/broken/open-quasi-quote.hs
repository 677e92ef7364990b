module A where

note = [text|it is (
