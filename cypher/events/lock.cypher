// Take the linker's lock. Every change to events starts here, and gets the next number. No parameters.
MERGE (l:KGLinker {name: 'kg'})
  ON CREATE SET l:KG, l.sequence = 0
SET l.sequence = l.sequence + 1
RETURN l.sequence AS sequence
