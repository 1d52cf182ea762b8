"""Turn a stream of news into a graph of events. `kg.api` is the interface for Python programs."""
