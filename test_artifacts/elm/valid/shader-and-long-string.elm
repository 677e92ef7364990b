module A exposing (..)

text = """it's " (
"""

shader = [glsl| // it's (
|]
