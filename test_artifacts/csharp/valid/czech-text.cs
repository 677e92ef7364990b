Lekce 1

1) Přečti si návod (je krátký.
