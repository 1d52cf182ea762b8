// One node records the graph's format, however many commands connect at once. No parameters.
CREATE CONSTRAINT kg_format_name IF NOT EXISTS FOR (format:KGFormat) REQUIRE format.name IS UNIQUE;
CREATE CONSTRAINT kg_lock_name IF NOT EXISTS FOR (lock:KGLock) REQUIRE lock.name IS UNIQUE;
