package importer

// GeneratedConfiguration returns the files of the configuration with a seed, by path.
func GeneratedConfiguration(seed int) map[string]string { return configurations(false).Example(seed) }
