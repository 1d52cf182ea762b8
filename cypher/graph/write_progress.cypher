// Record how far a migration has come.
// $version: the format that it leads to. $steps_done: null once it has finished.
MATCH (format:KGFormat {name: 'kg'})
SET format.version = $version, format.steps_done = $steps_done
