"""A desk: the servers, worker, feeds, alerts and dashboard that one `kg run` keeps going."""
