// Keep the number of each event's last news, by which followers find it. No parameters.
MATCH (e:KGEvent) WHERE e.sequence IS NOT NULL
CALL (e) { SET e.news_block = '', e.news_sequence = e.sequence REMOVE e.sequence } IN TRANSACTIONS
