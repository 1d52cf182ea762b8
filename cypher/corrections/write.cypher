// Store a correction's report for the linker to find.
// $report: its properties.
CREATE (r:KG:KGReport)
SET r = $report, r.waiting = $report.order, r.marked = timestamp()
