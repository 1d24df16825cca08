"""All that is stored: games in their two copies, regulars, maps, records and backups.

`Store` is the way in.
"""
