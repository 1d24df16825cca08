"""The SQLite journal, and game records as files."""
