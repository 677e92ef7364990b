"""The compiled modules; their sources are in ext/."""
