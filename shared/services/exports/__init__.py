"""The files that Schwab's website exports, as downloaded or as a spreadsheet saved them again."""
