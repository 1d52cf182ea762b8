// Wait until nobody else is writing a network, and keep others out until this transaction ends. No parameters.
// The uniqueness constraint makes a second MERGE wait. The transaction is rolled back, so no node stays.
MERGE (:KG:KGNetworkLock {key: 'networks'})
