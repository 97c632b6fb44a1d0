"""From files of each format to songs that are not yet cleaned."""
