// After by_date.cypher or by_figure.cypher: the events. No parameters.
RETURN e.record AS record, e.updated AS updated
