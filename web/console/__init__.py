"""The console: screens whose taps become command lines. It has no rule or grammar of its own."""
