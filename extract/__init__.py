"""Text to templates: documents, readers, the pipeline and its training. No database, no queue."""
