"""The compiled modules of ext/repair/."""
