// How many nodes hold data, ours or a user's: all but the format record and the workers' notes. No parameters.
RETURN COUNT { () } - COUNT { (:KGFormat) } - COUNT { (:KGWorker) } - COUNT { (:KGDomain) } AS nodes
