"""Which units a rule names, as tests on keywords: targets, bearers, passengers, and keywords that units gain."""
