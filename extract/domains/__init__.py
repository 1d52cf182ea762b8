"""The schema of a domain, and each packaged domain in a folder of its own."""
