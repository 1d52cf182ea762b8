// Wait until nobody else holds a lock, and keep others out until this transaction ends.
// $name: the lock's name.
// The uniqueness constraint makes a second MERGE wait. The transaction is rolled back, so no node stays.
MERGE (:KG:KGLock {name: $name})
