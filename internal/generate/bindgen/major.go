package bindgen

// AllowsMajorOf reports whether bindings of a version are close enough to import
// a configuration with. Those of an unknown version, "", are.
func (r Requirement) AllowsMajorOf(version string) bool {
	allowed, err := r.versions()
	return err != nil || version == "" || allowed.allowsMajorOf(version)
}
