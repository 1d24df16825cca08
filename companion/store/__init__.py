"""The stored games in their two copies, and game records as files."""
