"""The command line. Each command is a module with `run(args) -> int`, loaded only when it is used."""
