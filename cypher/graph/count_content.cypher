// How many nodes hold data, ours or a user's: all but the format record and the notes of the workers and the linker. No parameters.
RETURN COUNT { () } - COUNT { (:KGFormat) } - COUNT { (:KGWorker) } - COUNT { (:KGDomain) } - COUNT { (:KGLinker) }
       - COUNT { (:KGBlock) } - COUNT { (:KGRules) } AS nodes
