"""One zip with all that a table has stored. docs/record.md describes it."""
