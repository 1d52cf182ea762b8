// Write templates with their fillers, and their reports for the linker to find.
// The caller holds the articles' locks and has removed the old templates.
// $rows: {key, template, report, fillers: [{slot, rank, place, filler}]}; template, report and filler hold properties.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
CREATE (a)-[:REPORTS]->(t:KG:Template:KGTemplate)<-[:FROM]-(r:KG:KGReport)
SET t = row.template, r = row.report, r.digest = a.digest, r.waiting = row.report.order, r.marked = timestamp()
WITH t, row
UNWIND row.fillers AS entry
CREATE (t)-[:SLOT {name: entry.slot, rank: entry.rank}]->(f:KG:Filler:KGFiller)
SET f = entry.filler
WITH f, entry WHERE entry.place IS NOT NULL
MATCH (p:KGPlace {key: entry.place})
CREATE (f)-[:AT]->(p)
