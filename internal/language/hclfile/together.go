package hclfile

import "strings"

// LoadedTogether reports whether one of the engines loads both of two files of
// a directory. OpenTofu skips x.tf beside x.tofu, and Terraform skips x.tofu.
func LoadedTogether(a, b string, exists func(name string) bool) bool {
	isTofu := func(name string) bool { return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tofu") }
	if isTofu(a) == isTofu(b) {
		return true
	}
	if isTofu(a) {
		a = b
	}
	i := strings.LastIndex(a, ".tf")
	return i < 0 || !exists(a[:i]+".tofu"+a[i+len(".tf"):])
}
