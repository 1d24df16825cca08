"""Setting the machine and its devices up."""
