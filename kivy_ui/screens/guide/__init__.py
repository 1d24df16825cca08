"""Teaching the scenario to a table that knows CATAN."""
