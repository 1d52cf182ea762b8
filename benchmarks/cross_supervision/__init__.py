"""Does the network help the tagger? The experiments of Wang et al. (ICPR 2020), and the product's default."""
