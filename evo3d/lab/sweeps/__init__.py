"""Lists or ranges of settings, times seeds."""
