"""The referee for games in Python. The program embeds it, so it must not import `pegout`."""
