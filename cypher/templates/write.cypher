// Write templates with their fillers. The caller holds the articles' locks and has removed the old templates.
// $rows: {key, template, fillers: [{slot, rank, place, filler}]}; template and filler hold the nodes' properties.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
CREATE (a)-[:REPORTS]->(t:KG:Template:KGTemplate)
SET t = row.template, t.unlinked = timestamp()
WITH t, row
UNWIND row.fillers AS entry
CREATE (t)-[:SLOT {name: entry.slot, rank: entry.rank}]->(f:KG:Filler:KGFiller)
SET f = entry.filler
WITH f, entry WHERE entry.place IS NOT NULL
MATCH (p:KGPlace {key: entry.place})
CREATE (f)-[:AT]->(p)
