"""The stream of articles. Neo4j is the record of all work; Redis only tells workers to look."""
