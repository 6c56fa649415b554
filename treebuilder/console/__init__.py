"""What commands are made of: flags, printing and progress. Only commands use it."""
