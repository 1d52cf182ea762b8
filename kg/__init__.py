"""The graph, the stream, the local services and the command line."""
