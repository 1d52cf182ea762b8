// How many workers are running, in a graph of any format. No parameters.
RETURN COUNT { (worker:KGWorker) WHERE worker.until > timestamp() } AS workers
