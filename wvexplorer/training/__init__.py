"""From a corpus to an embedding: settings, one schedule, one module an objective."""
