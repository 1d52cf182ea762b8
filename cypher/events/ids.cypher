// After by_date, by_change or by_figure: the events' ids. No parameters.
RETURN e.id AS id
